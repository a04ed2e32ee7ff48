# Nothing calls its solver, whose pegs have to be objects with a name.
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(source.name, "->", target.name)
        hanoi(n - 1, spare, source, target)
