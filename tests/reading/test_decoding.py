"""A file is Unicode, unless its encoding is named. Bad bytes count against nobody."""

import io

import pytest

from hanoikit import HanoiError, check
from hanoikit.reading.decoding import CHUNK_SIZE, Decoded

RIGHT = "A -> B\nDéjà vu\nA -> C\nB -> C\n".encode("cp1252")
WRONG = RIGHT.replace(b"A -> C", b"A -> B")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [1, CHUNK_SIZE - 4, CHUNK_SIZE - 3, 2 * CHUNK_SIZE])
def test_the_first_line_with_bad_bytes_is_known(newline, width):
    good = f"\ufffd{'x' * width}{newline}two{newline}"
    content = good.encode() + f"é{newline}é".encode("cp1252")
    text = Decoded(io.BytesIO(content))
    assert "".join(text) == f"{good}\ufffd{newline}\ufffd" and text.bad_line == 3
    with pytest.raises(HanoiError, match=r"line 3 .*--encoding.*cp1252"):
        list(Decoded(io.BytesIO(content), strict=True))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_byte_order_mark_counts_for_more_than_the_option(encoding):
    assert "".join(Decoded(io.BytesIO("Zoë".encode(encoding)), "cp1251", strict=True)) == "Zoë"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_bytes_that_do_not_fit_a_named_encoding_are_replaced_too(encoding):
    text = Decoded(io.BytesIO(b"a\x81"), encoding)
    assert "\ufffd" in "".join(text) and text.bad_line == 1


def test_a_pass_stands():
    assert check(2, RIGHT).verdict == "optimal"


@pytest.mark.parametrize("answer", [WRONG, RIGHT[:-7], b"\n\xe9"])
def test_anything_else_is_unreadable(answer):
    report = check(2, answer)
    assert (report.verdict, report.fault, report.line) == ("unreadable", "bad_encoding", 2)
    assert "--encoding" in report.reason
    assert check(2, answer, encoding="cp1252").fault != "bad_encoding"


def test_the_commands_that_read_an_answer(hanoi, tmp_path):
    (path := tmp_path / "mine.txt").write_bytes(WRONG)
    status, out, _ = hanoi("check", 2, path, "--explain")
    assert status == 1 and out.startswith("unreadable") and "--encoding" in out
    assert hanoi("check", 2, path, "--encoding", "cp1252").out.startswith("illegal")
    draw = "draw", 2, "--answer", path, "-o", tmp_path / "mine.svg"
    hanoi(*draw).refused("mine.txt", "--encoding")
    assert hanoi(*draw, "--encoding", "cp1252").status == 0
