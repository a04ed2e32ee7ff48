# It tells each move in two lines, in words of its own.
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print("lift", source)
        print("drop", target)
        hanoi(n - 1, spare, source, target)


n = int(input("How many disks? "))
hanoi(n, "A", "B", "C")
