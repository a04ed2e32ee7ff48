def hanoi(n, source, spare, target):
    if n == 0:
        return []
    first = hanoi(n - 1, source, target, spare)
    second = hanoi(n - 1, spare, spare, target)
    return [*first, (source, target), *second]


def hanoi_adjacent(n, source, spare, target):
    if n > 0:
        hanoi_adjacent(n - 1, source, spare, target)
        print(source, "->", spare)
        hanoi_adjacent(n - 1, target, spare, source)
        print(spare, "->", target)
        hanoi_adjacent(n - 1, source, spare, target)
