def hanoi(n, source, spare, target):
    if n == 0:  # wrong
        return
    if n > 1:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)
