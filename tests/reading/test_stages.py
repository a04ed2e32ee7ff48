"""Each stage on its own, and the examples in the tables of notations and rules."""

import pytest

from hanoikit import Puzzle, check
from hanoikit.reading import labels
from hanoikit.reading.labels import RULES, Kind
from hanoikit.reading.lines import line_of
from hanoikit.reading.lists import last_list
from hanoikit.reading.notations import NOTATIONS
from hanoikit.reading.page import label_page
from hanoikit.reading.regions import regions
from hanoikit.reading.text import MASK, text_of
from hanoikit.reading.tokens import KINDS, tokenizer

ABC = ("a", "b", "c")


def text(source):
    return text_of([source], Puzzle(2))


def page(source):
    return label_page(text(source), regions(text(source))[0], Puzzle(2))


def test_text_keeps_each_line_once_however_it_is_chunked():
    whole = text_of(["A C\r", "\nA B\nA", " C\n"], Puzzle(2))
    assert ([piece.text for piece in whole.pieces], list(whole.ids)) == (["A C", "A B"], [0, 1, 0])


def test_only_a_long_text_has_its_counters_masked():
    assert text("100. A C").pieces[0].text == "100. A C"
    long = text("".join(f"{number}. disk 100 A C\n" for number in range(100, 9000)))
    assert {piece.text for piece in long.pieces} - {""} == {f"{MASK}. disk 100 A C"}


def test_regions_come_last_first_and_leave_out_thinking():
    source = "```\nx\n```\n</think>\n<answer>\n```\ny\n```\nmoves = [1]\n</answer>"
    wheres = [region.where for region in regions(text(source))]
    assert wheres == [", in the list of moves", ", in the fenced block", ", in the answer tag"]


@pytest.mark.parametrize(("kind", "example"), KINDS.items())
def test_a_kind_of_token(kind, example):
    assert tokenizer(ABC)(example.lower()).has(f"^ {kind} $")


@pytest.mark.parametrize("notation", NOTATIONS, ids=lambda notation: notation.name)
def test_a_notation_reads_its_example(notation):
    (mention,) = next(iter(line_of(notation.example, ABC).readings.values()))
    assert (mention.notation, mention.pegs) == (
        notation.name,
        ("a" * ("A" in notation.example), "c"),
    )


def test_a_dialect_is_learnt_from_the_lines_that_repeat():
    dialect = page("Hallo\n1: 1 von 0 nach 1\nok\n2: 2 von 0 nach 2\nok\n3: 1 von 1 nach 2").dialect
    assert dialect.wordings == {("link", "von", "nach")}
    assert dialect.naming.said == "pegs 0 1 2 taken as A B C"
    assert (len(dialect.columns), dialect.chatter) == (1, {("ok",)})


def test_labels_and_the_last_list():
    labelled = page("A C\nWait, no.\nA B\n\nA C\nB C\nDone")
    kinds = [labelled[index].kind for index in (0, 1, 3)]
    assert kinds == [Kind.MOVES, Kind.PROSE, Kind.BLANK]
    assert last_list(labelled).indexes == range(2, 6)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_a_rule_labels_its_example_and_makes_a_difference(rule, monkeypatch):
    def reading():
        report = check(2, rule.example)
        return report.verdict, report.fault, report.length, report.line

    assert rule.name in {
        label.rule.partition(" (")[0] for label in page(rule.example).labels.values()
    }
    with_it = reading()
    monkeypatch.setattr(labels, "RULES", [other for other in RULES if other is not rule])
    assert reading() != with_it
