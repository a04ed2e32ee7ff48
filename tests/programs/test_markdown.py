"""An answer that is a program: the fenced code of a Markdown file."""

import json
import shutil
from pathlib import Path

import pytest
from downloads import EXERCISE, RIGHT, WRONG

from hanoikit import check


def answer(code, language="python"):
    return (
        f"For so many disks, here is a program.\n\n```{language}\n{code}```\n\nIt prints:\n\n"
        "```\nA -> C\n```\n\n1. Run it:\n\n   ```\n   hanoi(3, 'A', 'B', 'C')\n   ```\n\n"
        "```bash\npython hanoi.py\n```\n"
    )


def report_on(hanoi, text, *options):
    Path("answer.md").write_text(text)
    return json.loads(
        hanoi("test", "answer.md", "--disks", "1..3", "--format", "jsonl", *options).out
    )


@pytest.mark.parametrize("language", ["python", "Python title=x", ""])
def test_a_line_of_the_markdown_is_blamed(hanoi, language):
    assert report_on(hanoi, answer(RIGHT, language))["verdict"] == "passed"
    report = report_on(hanoi, answer(WRONG, language))
    assert report["verdict"] == "failed"
    assert "spare, target, source" in answer(WRONG, language).splitlines()[report["line"] - 1]


def test_a_draft_in_the_thinking_does_not_count(hanoi):
    text = f"<think>\n```python\ndef hanoi(:\n```\n</think>\n<answer>\n```python\n{RIGHT}"
    assert report_on(hanoi, text)["verdict"] == "passed"


def test_tags_and_excerpts_do_no_harm(hanoi):
    excerpt = "The base case:\n\n```python\nif n == 0:\n    return\n```\n"
    text = f"<answer>```python\n{RIGHT}```</answer>\n\n{excerpt}"
    assert report_on(hanoi, text)["verdict"] == "passed"


def test_it_is_confined(hanoi, tmp_path):
    (tmp_path / "private.txt").write_text("->")
    reading = RIGHT.replace('"->"', f"open({str(tmp_path / 'private.txt')!r}).read()")
    assert report_on(hanoi, answer(reading))["fault"] == "refused"


@pytest.mark.skipif(not shutil.which("node"), reason="there is no Node.js")
def test_another_language(hanoi):
    code = """function hanoi(n, a, b, c) {
  if (n === 0) return;
  hanoi(n - 1, a, c, b);
  console.log(a + " -> " + c);
  hanoi(n - 1, b, c, a);
}
hanoi(3, "A", "B", "C");
"""
    report = report_on(hanoi, f"Here:\n\n```js\n{code}```\n\n```\nmain()\n```\n")
    assert (report["verdict"], report["line"]) == ("failed", 8)


def test_it_is_a_program_only_when_it_is_named(hanoi):
    Path("ann").mkdir()
    Path("ann/README.md").write_text(answer(WRONG))
    Path("ann/one.txt").write_text("")
    Path("x.toml").write_text(EXERCISE)
    assert "no Python files" in hanoi("test", "ann").err
    assert "failed: " in hanoi("test", "ann/README.md", "--exercise", "x.toml").out
    assert "failed: " not in hanoi("test", "ann", "--exercise", "x.toml").out


def test_without_code_it_is_refused(hanoi):
    Path("answer.md").write_text("Move disk 1 from A to C.")
    hanoi("test", "answer.md").refused("no fenced code")


def test_check_runs_nothing_and_names_the_command():
    report = check(3, f"Here:\n```python\nopen('ran', 'w')\n{RIGHT}```\nIt goes from A to C.")
    assert report.fault == "source_code" and "hanoi test" in report.reason
    assert not Path("ran").exists()
