def hanoi_adjacent(n, source, spare, target):
    if n > 0:
        hanoi_adjacent(n - 1, source, spare, target)
        print(source, "->", spare)
        hanoi_adjacent(n - 1, target, spare, source)
        print(spare, "->", target)
        hanoi_adjacent(n - 1, source, spare, target)
