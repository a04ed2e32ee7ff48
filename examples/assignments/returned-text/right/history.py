def history(n):
    pegs = [list(range(n, 0, -1)), [], []]
    lines = []

    def note():
        lines.append(f"{pegs[0]} {pegs[1]} {pegs[2]}")

    def move(disks, source, spare, target):
        if disks > 0:
            move(disks - 1, source, target, spare)
            pegs[target].append(pegs[source].pop())
            note()
            move(disks - 1, spare, source, target)

    note()
    move(n, 0, 1, 2)
    return "\n".join(lines)
