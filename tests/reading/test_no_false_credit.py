"""Wrong answers that look right, and right ones that look odd."""

import json
import random

import oracle
import pytest
from samples import ARROWS, DRAFT, MOVES, SENTENCES, TRIPLES, lines, with_line

from hanoikit import Puzzle, check, solve

SIX = lines("Move disk {d} from {s} to {t}", moves=MOVES[:6])
NUMBERED = "{k}. Move disk {d} from {s} to {t}"

WRONG = {
    "shorter final list": f"{SENTENCES}\n\nFinal answer:\n{SIX}",
    "shorter list, unannounced": f"{SENTENCES}\n\n{SIX}",
    "shorter list, in German": f"{ARROWS}\n\nEndgültig:\n{ARROWS[:-7]}",
    "shorter list after a check": f"{SENTENCES}\nLet me check. My answer:\n{SIX}",
    "shorter list after a fence": f"```\n{SENTENCES}\n```\nFinal answer:\n{SIX}",
    "shorter fence": f"```\n{SENTENCES}\n```\n```\nMove disk 1 from A to C\n```",
    "last fence has other pegs": f"```\n{ARROWS}\n```\n```\n{lines('{s} -> {t}', 'XYZ')}\n```",
    "tag gives up": f"{SENTENCES}\n<answer>I do not know.</answer>",
    "empty tag": f"<answer>{SENTENCES}</answer>\n<answer></answer>",
    "tag of dots": f"{SENTENCES}\n<answer>...</answer>",
    "open tag": f"{SENTENCES}\n<answer>",
    "nothing after thinking": f"<think>{SENTENCES}</think>\nSorry, it is too hard.",
    "empty list": f"moves = [{TRIPLES}]\nOn second thought:\n```\nmoves = [\n]\n```",
    "empty JSON": f'{SENTENCES}\n{{"moves": []}}',
    "prose gives up": f"{SENTENCES}\n\nNo, that is wrong. I give up.",
    "prose gives up after a fence": f"```\n{SENTENCES}\n```\nSo the puzzle is unsolvable.",
    "numbering runs on": lines(NUMBERED, moves=[(1, "A", "B"), (2, "A", "B"), *MOVES]).replace(
        "3. ", "\n3. "
    ),
    "steps run on past prose": lines("Step {k}: {s} -> {t}", moves=[(1, "B", "C"), *MOVES]).replace(
        "Step 2", "Here we go on.\nStep 2"
    ),
    "a blank line after a bad move": f"B -> A\n\n{ARROWS}",
    "unknown last peg": f"{SENTENCES}\nMove disk 1 from C to D",
    "unknown last word": f"{SENTENCES}\nMove disk 1 from C to nowhere",
    "unknown last number": f"{ARROWS}\n\nC -> 4",
    "two unknown pegs": f"{ARROWS}\nD -> E",
    "one more move begun": f"{SENTENCES}\nMove disk 1 from C to",
    **{
        f"disk {word}": lines(f"Move disk {word} from {{s}} to {{t}}")
        for word in (
            "None",
            "%d",
            "{{n}}",
            "n",
            "undefined",
            "-1",
            "?",
            "<class 'int'>",
            "X",
            "True",
        )
    },
    "always 3": lines("Move 3 from {s} to {t}"),
    "always 0": lines("0: {s} -> {t}"),
    "always 2, in Italian": lines("Sposta 2 da {s} a {t}"),
    "always 3, in a row": lines("3 {s} {t}"),
    "steps in brackets": lines("({k}, {s}, {t})", joint=", "),
    "or": SENTENCES.replace("3 from A to C", "3 from A to C or B"),
    "or, in brackets": lines("{s} -> {t} (or maybe B)"),
    "hedged source": lines("Move from {s} or B to {t}"),
    "hedged disk": lines("Move disk {d} or 2 from {s} to {t}"),
    "slash": lines("Move disk {d} from {s} to {t}/B"),
    "slash, with numbers": lines("Move disk {d} from {s} to {t}/2", "123"),
    "wrong size words": lines("Move the large disk from {s} to {t}"),
    "one colour for all": lines("Move the red disk from {s} to {t}"),
    "corrected afterwards": f"{ARROWS}\n\nCorrection: move 7 should be A -> B.",
    "final answer in another wording": f"{SENTENCES}\nFinal answer:\nA -> C",
    "final answer in a sentence": f"{SENTENCES}\nSo the answer is A->B, A->C.",
    "final answer after a tag": f"<answer>{SENTENCES}</answer>\nFinal answer:\n{SIX}",
    "revised after a fence": f"```\n{SENTENCES}\n```\nThe revised solution:\n{SIX}",
    "one more move after a fence": f"```\n{SENTENCES}\n```\nMove disk 1 from C to A",
    "still thinking": f"<think>\n{SENTENCES}",
    **{
        f"ends in {ending}": f"{ARROWS}\n{ending}"
        for ending in (
            "Final answer: []",
            "Final answer: none",
            "Final answer:",
            "moves = None",
            "**moves** = []",
            "<answer/>",
            "```\n[]\n```",
            "\\boxed{impossible}",
        )
    },
    "numbered with #": lines("#{k} {s} -> {t}", moves=[(1, "A", "C")] * 3 + MOVES).replace(
        "#4", "\n#4"
    ),
    "null in JSON": lines('{{"disk": null, "from": "{s}", "to": "{t}"}}'),
    "possibly": f"{SENTENCES}, possibly B",
    "a move that begins as code does": SENTENCES + "\nReturn disk 1 from C to A",
    "the user's turn, in JSON Lines": json.dumps({"role": "user", "content": ARROWS})
    + '\n{"role": "assistant", "content": "No"}',
    "the user's turn, by other keys": [
        {"from": "human", "value": ARROWS},
        {"from": "gpt", "value": "No"},
    ],
    "a source file": f'def f(n):\n    """\n{SENTENCES}\n    """\n',
    "a C file": "void f(int n) {\n" + lines('  puts("{s} -> {t}");') + "\n}\n",
}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_answer_is_never_solved(name):
    assert not check(3, WRONG[name]), check(3, WRONG[name]).read_as


def named(*names):
    return lines(
        "Move the {d} disk from {s} to {t}", moves=[(names[d - 1], s, t) for d, s, t in MOVES]
    )


TWO = list(solve(2))
RIGHT = {
    "sizes": named("small", "medium", "large"),
    "middle size": named("smallest", "middle", "biggest"),
    "colours": named("blue", "red", "green"),
    "numerals": lines("Move disk {d} from {s} to {t}").replace(" 1", " one").replace(" 2", " two"),
    "echoed call": f">>> hanoi(3, 1, 3, 2)\n{lines('{s} {t}', '123')}",
    "bare call": f"hanoi(3, 1, 3, 2)\n{lines('from {s} to {t}', '123')}",
    "call above pairs": f"hanoi(3, 1, 3)\n{lines('({s}, {t})', '123')}",
    "shell line": f"me@box:~/lab$ java Hanoi 3 A C\n{ARROWS}\nme@box:~/lab$",
    "windows shell": f"C:\\lab>python hanoi.py 3 1 3\n{lines('{s} {t}', '123')}",
    "two runs": f"n = 2\n{lines('{s} {t}', moves=TWO)}\nn = 3\n{lines('{s} {t}')}",
    "two runs, ours first": f"3 disks:\n{ARROWS}\n2 disks:\n{lines('{s} -> {t}', moves=TWO)}",
    "two tests": f"Test 1\n{lines(NUMBERED, moves=TWO)}\nTest 2\n{lines(NUMBERED)}",
    "remark": lines("{s} -> {t} (number of moves: {k})"),
    "remark with a disk": lines("Move disk {d} from {s} to {t} - OK, {k} so far"),
    "remark about another disk": ARROWS.replace("B -> A", "B -> A (uncovers disk 2)"),
    "banner of keys": f"Source: A  Spare: B  Target: C\n{ARROWS}",
    "box": "│ From │ To │\n├──┼──┤\n" + lines("│ {s} │ {t} │"),
    "prolog pairs": f"Moves = [{lines('{s}-{t}', 'abc', joint=', ')}] ;",
    "glued pairs": f"ans: {lines('{s}{t}', joint=' ')}",
    "call above arrows": f"hanoi(3, A, C)\n{ARROWS}",
    "decorated runs": f"=== n = 1 ===\nA -> C\n=== n = 3 ===\n{ARROWS}",
    "please wait": lines("{s} -> {t}\nPlease wait..."),
    "please wait on the line": lines("{s} -> {t}, please wait"),
    "hash": lines("# Move disk {d} from {s} to {t}"),
    "slashes": lines("// {s} {t}"),
    "time stamps": lines("2026-01-02 10:00:0{k},12{k} INFO {s} -> {t}"),
    **{
        f"arrow {arrow}": lines(f"{{s}} {arrow} {{t}}")
        for arrow in (
            "──►",
            "⟶",
            "~>",
            ">>",
            "⇢",
            "\\u2192",
            "&#8594;",
            "&rarr;",
            "-\\>",
            "-\\u003e",
            "\\to",
            "👉",
            "|->",
            "\\xe2\\x86\\x92",
        )
    },
    "labels": lines("Scheibe von {s} nach {t}", ["A - Start", "B - Mitte", "C - Ziel"]),
    "labels in English": lines("from {s} to {t}", ["A (left)", "B (middle)", "C (right)"]),
    "labels of numbers": lines("de {s} a {t}", ["1 (inicio)", "2 (apoyo)", "3 (final)"]),
    "roles first": lines("{s} -> {t}", ["Start (A)", "Spare (B)", "End (C)"]),
    "prolog": f"?- hanoi(3, X).\nX = [{lines('move({s},{t})', 'abc', joint=',')}] ;\nfalse.",
    "prolog with disks": f"Ms = [{lines('m({d},{s},{t})', 'abc', joint=', ')}].",
    "tool calls": json.dumps(
        [{"name": "move", "arguments": json.dumps({"fromPeg": s, "toPeg": t})} for _, s, t in MOVES]
    ),
    "xml on a line": lines("<move><from>{s}</from><to>{t}</to></move>"),
    "tags spoken of": f"<answer>{SENTENCES}</answer>\nI used the <answer></answer> tags.",
    "prompt quoted": f"<answer>{ARROWS}</answer>\nIt is between <answer> and </answer>.",
    "final answer after a fenced draft": f"```\n{DRAFT}\n```\nFinal answer:\n{SENTENCES}",
    "code with an empty list": f"moves = [{TRIPLES}]\n```\nmoves = []\ndef f(): pass\n```",
    "source above its output": f"def f(n):\n    print(n)\nf(3)\n\nOutput:\n{SENTENCES}",
    "excerpt last": f"```\n{TRIPLES}\n```\nIt ends so:\n```\n..., [2, 1, 2], [1, 0, 2]\n```",
    "disk last": [(s, t, d) for d, s, t in MOVES],
    "disk last, all numbers": [("ABC".index(s), "ABC".index(t), d) for d, s, t in MOVES],
    "chat": [
        {"role": "user", "content": f"<answer>{DRAFT}</answer>"},
        {"role": "assistant", "content": [{"type": "text", "text": ARROWS}]},
        {"role": "user", "content": DRAFT},
    ],
    "saved chat": json.dumps(
        [{"role": "assistant", "content": ARROWS}, {"role": "user", "content": DRAFT}]
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_answer_is_not_refused(name):
    report = check(3, RIGHT[name])
    assert (report.verdict, report.length) == ("optimal", 7), report


@pytest.mark.parametrize(
    "text",
    [
        "Move the top disk from A to C",
        "Just move the only disk from A to C.",
        "Tower of Hanoi from A to C\nMove a disk from A to C",
        "Mover de A para C",
        "Pindahkan cakram A -> C",
        "Step 1: disk goes from left to right",
        "move(a, c)",
        "1 3",
    ],
)
def test_one_move(text):
    assert check(1, text).verdict == "optimal"


def test_the_last_reply_of_a_chat_is_the_answer():
    chat = [{"role": "user", "content": SENTENCES}, {"role": "assistant", "content": "No."}]
    assert check(3, chat).fault == check(3, chat[:1]).fault == "no_moves"


@pytest.mark.parametrize("opening", ["...,", "…\n", "... "])
def test_a_closing_excerpt_is_not_the_answer(opening):
    report = check(3, f"```\n{TRIPLES[:31]}\n```\nAnd:\n```\n{opening}[2, 1, 2], [1, 0, 2]\n```")
    assert (report.fault, report.length) == ("cut_short", 3)


@pytest.mark.parametrize("last", ["1,2", "1,2,", "1,"])
def test_a_table_that_is_cut_off(last):
    report = check(3, f"disk,from,to\n1,0,2\n2,0,1\n{last}")
    assert (report.fault, report.length) == ("cut_short", 2)


def test_a_large_disk_number_is_reported_as_written():
    assert "not disk 100" in check(3, "Move disk 100 from A to C").reason


def test_disk_ten_is_not_two_pegs():
    assert check(Puzzle(10, pegs="0,1,2"), lines("[{d}, {s}, {t}]", "012", solve(10)))


def test_a_source_file_is_refused_as_a_program():
    source = "def hanoi(n, a, b, c):\n    if n:\n        move(a, c)\n\nhanoi(3, 1, 3, 2)\n"
    assert check(3, source).fault == "source_code"


def test_any_pegs_diagnoses_as_without_it():
    assert check(3, lines("{s} -> {t}", "XYZ", TWO), any_pegs=True).fault == "wrong_size"
    assert check(3, lines("{s} -> {t}", "YZX"), any_pegs=True).position.pegs == ("X", "Y", "Z")
    sides = check(3, lines("{s} to {t}", ["right", "left", "middle"]), any_pegs=True)
    assert sides.solved and sides.position.pegs == ("left", "middle", "right")
    assert not check(1, "Unable to solve", any_pegs=True)
    report = check(3, "I went from time to running. Sorry!", any_pegs=True)
    assert report.verdict == "unreadable" and "--any-pegs" not in report.reason


WORDINGS = [
    "Move disk {d} from {s} to {t}",
    "{k}. Move disk {d} from peg {s} to peg {t}.",
    "Step {k}: {s} -> {t}",
    "Move {d} from {s} to {t}",
    "Mueve el disco {d} de {s} a {t}",
    "[{d}, {s}, {t}],",
    "{s} {t}",
    "- **{s} → {t}** (disk {d})",
    '{{"disk": {d}, "from": "{s}", "to": "{t}"}}',
    "Move disk {d} from source {s} to destination {t}",
]
WRAPPERS = [
    "{0}",
    "Enter the number of disks: 3\n{0}\nDone!",
    "Here is my solution:\n\n```\n{0}\n```\nThat is all.",
    "<think>\n{1}\n</think>\n{0}",
    "{1}\n<answer>\n{0}\n</answer>",
    "Draft:\n{1}\n\nFinal answer:\n{0}",
    "```\n{1}\n```\nBetter:\n```\n{0}\n```",
]


def changed(moves, dice):
    """One peg or one disk is changed, or one line is dropped or doubled."""
    place = dice.choice([0, len(moves) - 1, dice.randrange(len(moves))])
    disk, source, target = moves[place]
    new = dice.choice(
        [
            [],
            [moves[place]] * 2,
            [(dice.randrange(6), source, target)],
            [(disk, dice.choice("ABCD"), target)],
            [(disk, source, dice.choice("ABCD"))],
        ]
    )
    return [*moves[:place], *new, *moves[place + 1 :]]


def solves(moves, disks, names_disks):
    state = ("A",) * disks
    for disk, source, target in moves:
        legal = {
            move[1:]: (move[0], near)
            for move, near in oracle.neighbours(state, oracle.all_moves("ABC"))
        }
        if (source, target) not in legal or (names_disks and legal[source, target][0] != disk):
            return False
        state = legal[source, target][1]
    return state == ("C",) * disks


@pytest.mark.parametrize("wording", WORDINGS)
def test_one_change_to_a_right_answer_is_solved_only_if_it_solves(wording):
    dice = random.Random(wording)
    for _ in range(150):
        disks, pegs = dice.randint(2, 4), dice.choice(["ABCD", "1234", "0123"])
        joint, wrapper = dice.choice(["\n", "\n", "\n\n", "\nOK\n"]), dice.choice(WRAPPERS)
        right = list(solve(disks))
        wrong = changed(right, dice)
        draft, final = (lines(wording, pegs, moves, joint) for moves in (right, wrong))
        assert check(disks, wrapper.format(draft, draft)), wrapper.format(draft, draft)
        if check(Puzzle(disks), wrapper.format(final, draft)):
            assert solves(wrong, disks, "{d}" in wording), wrapper.format(final, draft)


MORE_WORDS = ", then to {t}", " (x2)", " and then {s} -> {t}", " or {s}", ", 3 times", " twice"
MORE_LINES = (
    "Move 2 disks from {s} to {t}",
    "Then put disk 2 back on {t}",
    "Slide the small one over to {t}.",
    "Undo that last move",
    "shift disks 1 and 2 together from {s} to {t}",
)


@pytest.mark.parametrize("wording", WORDINGS)
def test_more_words_or_one_more_line_are_never_passed_over(wording):
    dice = random.Random(wording)
    for _ in range(100):
        disks, wrapper = dice.randint(3, 4), dice.choice(WRAPPERS)
        right = lines(wording, moves=list(solve(disks)))
        rows = right.split("\n")
        place, ends = (
            dice.randrange(1, len(rows)),
            dict(zip("st", dice.sample("ABC", 2), strict=True)),
        )
        if dice.random() < 0.5:
            rows[place] += dice.choice(MORE_WORDS).format(**ends)
        else:
            rows.insert(place, dice.choice(MORE_LINES).format(**ends))
        text = wrapper.format("\n".join(rows), right)
        assert not check(disks, text), text


@pytest.mark.parametrize(
    "text",
    [
        f"B -> A\n{SENTENCES}",
        f"{SENTENCES}\nB -> A",
        f"{SENTENCES}\nThen move it back to A.",
        f"First put the large disk on C.\n{SENTENCES}",
        SENTENCES.replace("3 from A to C", "3 from A to C (B)"),
        "Move disk 1 from A to C. Move disk 2 to B.",
        SENTENCES.replace("disk 3", "disk 3.5"),
        lines(NUMBERED) + "\n8. Move 2 disks from C to A",
    ],
)
def test_what_touches_the_list_or_is_left_over_is_a_doubt(text):
    assert check(3, text).fault == "bad_line"


@pytest.mark.parametrize(
    "text",
    [
        "First\n1. A C\n2. A B\n3. C B\n\nSecond\n1. A C\n\nThird\n1. B A\n2. B C\n3. A C",
        "go: A to C\n go: A to B\n  do: A to B\n do: A to C\n go: B to C\n  do: B to C",
        "Lift from A to C. Lift from A\nto B. Lift from C to B.",
        "3: A -> B\n2: A -> C\n1: B -> C",
    ],
)
def test_where_the_moves_are_unclear_nothing_is_called_illegal(text):
    assert check(3, text).verdict == "unreadable"


def test_what_people_naturally_write():
    sides = ["the leftmost stick", "the middle rod", "the rightmost peg"]
    assert check(3, lines("{k}. Move disk {d} to {t}.", sides)).verdict == "optimal"
    assert check(3, lines(NUMBERED).replace("3 from A to", "3 to")).verdict == "optimal"
    assert check(3, SENTENCES.replace("to B", "to the middle rod (B)")).verdict == "optimal"
    assert check(3, "Disk 1 to C\nDisk 3 to B").first_illegal == 2
    assert check(3, f"{SENTENCES}\n\nThe key is to get disk 3 to C.").verdict == "optimal"


@pytest.mark.parametrize("move", ["{s} {t}", "{s}->{t}", "({s},{t})", "Move {d} from {s} to {t}"])
def test_a_long_line_is_cut_into_its_moves(move):
    moves = list(solve(13))
    assert check(13, lines(move, moves=moves, joint=" ")).verdict == "optimal"
    assert not check(13, lines(move, moves=moves[:999] + moves[1000:], joint=" "))


def test_talk_that_moves_nothing_is_no_doubt():
    talk = with_line(SENTENCES, "Now the large disk is free to move.")
    assert check(3, f"Here is what I need to\n{talk}\nMove count: 7")
    musing = "".join(f"Thought number {number}.\n" for number in range(600))
    assert check(3, musing + lines("{s} -> {t}", "123"), any_pegs=True)


def test_strict_reading_takes_a_saved_chat():
    chat = [{"role": "assistant", "content": f"<answer>\n{SENTENCES}\n</answer>"}]
    assert check(3, json.dumps(chat), strict=True)
