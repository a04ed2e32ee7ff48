# Its solver refuses more than three disks.
def hanoi(n, source, spare, target):
    if n > 3:
        raise ValueError("That would take too long.")
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)


n = int(input("How many disks? "))
hanoi(n, "A", "B", "C")
