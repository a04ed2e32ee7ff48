"""Right answers for three disks, and ways to write others."""

from hanoikit import solve

MOVES = list(solve(3))


def lines(template, pegs="ABC", moves=MOVES, joint="\n"):
    name = dict(zip("ABCD", pegs, strict=False))
    return joint.join(
        template.format(k=number, d=disk, s=name[source], t=name[target])
        for number, (disk, source, target) in enumerate(moves, 1)
    )


SENTENCES = lines("Move disk {d} from {s} to {t}")
ARROWS = lines("{s} -> {t}")
TRIPLES = lines("[{d}, {s}, {t}]", "012", joint=", ")
DRAFT = lines("Move disk {d} from {s} to {t}", "ACB", MOVES[:4])


def with_line(text, line, after=3):
    rows = text.split("\n")
    return "\n".join([*rows[:after], line, *rows[after:]])
