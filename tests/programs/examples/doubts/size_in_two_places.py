# Its size is written twice: as a number, and in the disks on the first peg.
pegs = {"A": ["large", "medium", "small"], "B": [], "C": []}


def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        pegs[target].append(pegs[source].pop())
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)


hanoi(3, "A", "B", "C")
