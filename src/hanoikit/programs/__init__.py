"""Testing somebody's code, in four steps.

plan    how to call it, from its `source` alone
run     one size at a time, under the `tracer`; a file runs in a `child`, which `processes` limits
moves   what it showed, as moves between three pegs, and the `tree` of calls that made them
blame   which line is wrong

`testing` puts the steps together, and `verdict` makes the `report`.
"""
