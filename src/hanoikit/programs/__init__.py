"""Testing somebody's code. Each step turns one value into the next, and none calls back.

ways, guessing    a `source`, and what is `asked` of it, give the ways to run it
hosts             a way is run as a `script` under the `recorder`, which gives a `recording`
witnesses, moves  a recording gives moves, and the `tree` of the calls that made them
case, judge       the moves are replayed, which gives a Finding; `evidence` says what may count
blame             the Finding's line

`examining` tries one way after another, and `testing` turns the Finding into the `report`.
"""
