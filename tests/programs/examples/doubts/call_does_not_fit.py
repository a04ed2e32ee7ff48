# It needs an argument that can be given only by its name, which our call lacks.
def hanoi(n, source, spare, target, *, show):
    if n > 0:
        hanoi(n - 1, source, target, spare, show=show)
        show(source, "->", target)
        hanoi(n - 1, spare, source, target, show=show)
