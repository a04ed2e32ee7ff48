# The call that is stated has fewer arguments than the solver takes.
# options: --call "hanoi(n, 1, 3)"
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)
