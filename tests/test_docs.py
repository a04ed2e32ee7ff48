"""Every `pycon` and `console` block in the README and the docs is run. `...` matches any text."""

import doctest
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from systems import unix_only

import hanoikit
from hanoikit import methods

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S))


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("pycon")
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@unix_only
@pages_with("console")
@pytest.mark.slow
def test_shell_examples(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for example in re.split(r"^\$ ", blocks(page, "console"), flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        run = subprocess.run(
            ["bash", "-c", f"exec 2>&1 </dev/null\n{command}"],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            timeout=300,
        )
        printed = re.sub(r" +\n", "\n", run.stdout.decode())
        matches = doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS)
        assert matches, f"$ {command}\n{printed}"


@pages_with("python")
def test_quoted_source_is_the_real_source(page):
    source = (ROOT / "src/hanoikit/methods.py").read_text("utf-8")
    for line in blocks(page, "python").splitlines():
        assert line.strip() in source


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


PUBLIC = [getattr(hanoikit, name) for name in hanoikit.__all__ if name != "methods"]
PUBLIC += [*(getattr(methods, name) for name in methods.__all__), hanoikit.Puzzle.from_record]


@pytest.mark.parametrize("public", PUBLIC, ids=lambda public: public.__name__)
def test_each_public_name_has_an_example_that_runs(public):
    names = {"methods": methods} | {one.__name__: one for one in PUBLIC}
    examples = doctest.DocTestParser().get_doctest(public.__doc__, names, public.__name__, None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed
