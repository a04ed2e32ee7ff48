# Of a long solution it prints only the beginning.
def hanoi(n, source, spare, target):
    if n == 0:
        return []
    first = hanoi(n - 1, source, target, spare)
    return first + [(source, target)] + hanoi(n - 1, spare, source, target)


n = int(input("How many disks? "))
moves = hanoi(n, "A", "B", "C")
for source, target in moves[:10]:
    print(source, "->", target)
if len(moves) > 10:
    print("... and so on")
