import csv
import io
import json

import pytest

RECORDS = [
    {"id": "a", "disks": 2, "answer": "A → B\nA → C\nB → C", "model": "é1"},
    {"id": "b", "start": "2/1/", "goal": "C", "answer": "A B", "model": "é1"},
    {"id": "c", "disks": 10, "pegs": ["A", "B", "C"], "answer": "1 2\n1 3\n1 3", "model": "=2"},
    {"id": "d", "disks": 1, "answer": None, "model": "=2"},
]
EXPECTED = [("a", "optimal"), ("b", "illegal"), ("c", "illegal"), ("d", "unreadable")]
JSON_LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def spreadsheet(delimiter):
    text = io.StringIO()
    names = ["id", "disks", "pegs", "start", "goal", "answer", "model"]
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerows([["Week 3"], [], [name.title() for name in names[:-1]] + ["model"], [""] * 7])
    writer.writerows([record.get(name) for name in names] for record in RECORDS)
    return text.getvalue()


def graded(hanoi, content):
    status, out, _ = hanoi("grade", "-", "--format", "jsonl", stdin=content)
    return status, list(map(json.loads, out.splitlines()))


@pytest.mark.parametrize(
    "content",
    [
        JSON_LINES,
        JSON_LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2).encode("utf-8-sig"),
        spreadsheet(","),
        spreadsheet(";").encode("utf-8-sig"),
        spreadsheet("\t").replace("\t10\t", "\t10.0\t").encode("utf-16"),
    ],
    ids=range(7),
)
def test_every_kind_of_file_gives_the_same_results(hanoi, content):
    status, results = graded(hanoi, content)
    assert (status, [(result["id"], result["verdict"]) for result in results]) == (0, EXPECTED)
    assert [result["model"] for result in results] == ["é1", "é1", "=2", "=2"]


@pytest.mark.parametrize(
    "broken",
    ['{"disks": 3, "answer": "A', "[1]", "oops", '{"answer": "A C"}', '{"disks": 3}', "[" * 9999],
    ids=range(6),
)
def test_a_broken_record_gets_its_own_row(hanoi, broken):
    status, results = graded(hanoi, f"{JSON_LINES}{broken}\n{JSON_LINES}")
    assert (status, len(results)) == (2, 9)
    assert (results[4]["fault"], results[4]["line"]) == ("broken_record", 5)


@pytest.mark.parametrize(
    "content",
    [
        '[{"disks": 1, "answer": A}, {"disks": 1, "answer": [["A", "C"]]}]',
        'disks,answer\n1,"A C\n1,A C\n',
        '[oops, "x", {"disks": 1, "answer": [{"From": "A", "To": "C"}]}]',
        "disks,answer\n1,A,C\n1,A C\n",
    ],
)
def test_the_record_after_a_broken_one_is_kept(hanoi, content):
    assert [result["fault"] for result in graded(hanoi, content)[1]] == ["broken_record", None]


def test_a_long_answer_in_csv(hanoi):
    content = f'disks,answer\n13,"{hanoi(13).out}"\n'
    assert graded(hanoi, content)[1][0]["verdict"] == "optimal"


def test_a_users_field_is_never_overwritten(hanoi):
    (result,) = graded(hanoi, '{"disks": 1, "answer": "A C", "length": "short"}')[1]
    assert (result["length"], result["input_length"]) == (1, "short")


def test_summaries(hanoi):
    def summary(*options):
        out = hanoi("grade", "-", *options, stdin=JSON_LINES).out
        return [" ".join(row.split()) for row in out.split("\n\n")[1].splitlines()[1:]]

    def counts(*options):
        return [row.partition("%")[0].rpartition(" ")[0] for row in summary(*options)]

    assert counts() == ["1 1 0 0 1 - 0", "2 2 1 1 0 1 0", "10 1 0 0 0 3 0", "all 4 1 1 1 2 0"]
    assert counts("--by", "MODEL") == ["=2 2 0 0 1 3 0", "é1 2 1 1 0 1 0", "all 4 1 1 1 2 0"]
    assert summary("--by", "model,disks") == summary("--by", "model", "--by", "disks")
    assert counts("--by", "model,disks")[:2] == ["=2 1 1 0 0 1 - 0", "=2 10 1 0 0 0 3 0"]


def test_the_interval_is_wilsons(hanoi):
    """The ends are the shares that lie 1.96 of their own standard errors from 81 of 263."""
    near = [
        p / 1e5
        for p in range(1, 10**5)
        if abs(81 / 263 - p / 1e5) < 1.96 * (p / 1e5 * (1 - p / 1e5) / 263) ** 0.5
    ]
    answers = ['{"disks": 1, "answer": "A C"}'] * 81 + ['{"disks": 2, "answer": "A B\\n..."}'] * 182
    last = hanoi("grade", "-", stdin="\n".join(answers)).out.splitlines()[-1]
    assert last.removesuffix(" 0").strip().split(None, 6)[-1].split(None, 1) == [
        "182",
        f"30.8% ({near[0]:.1%} to {near[-1]:.1%})",
    ]


def test_another_field_holds_the_answer(hanoi):
    for content in (
        '{"disks": 1, "answer": "key", "Response": "A C"}',
        "disks,answer,response\n1,key,A C",
    ):
        _, out, _ = hanoi(
            "grade", "-", "--answer-field", "response", "--format", "jsonl", stdin=content
        )
        assert list(json.loads(out).items())[-2:] == [("disks", 1), ("answer", "key")]
        assert json.loads(out)["solved"]


def test_refusals(hanoi):
    hanoi("grade", "-", "--by", "modle", stdin=JSON_LINES).refused("modle", "model")
    hanoi("grade", "-", stdin="a,b\n1,2\n").refused("column named answer")
    hanoi("grade", "-").refused("empty")
    hanoi("grade", "missing.csv").refused("missing.csv")
