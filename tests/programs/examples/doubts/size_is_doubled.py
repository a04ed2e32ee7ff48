# It asks for a level, and each level adds two disks.
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)


level = int(input("Level? "))
hanoi(2 * level, "A", "B", "C")
