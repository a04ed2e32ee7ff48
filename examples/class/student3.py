def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)


def neighbours(n, source, spare, target):
    if n > 0:
        neighbours(n - 1, source, spare, target)
        print(source, "->", spare)
        neighbours(n - 1, target, spare, source)
        print(spare, "->", target)
        neighbours(n - 1, source, spare, target)
