# It solves the puzzle with four pegs.
def hanoi(n, source, spare1, spare2, target):
    if n == 1:
        print(source, "->", target)
    elif n > 1:
        hanoi(n - 2, source, spare2, target, spare1)
        print(source, "->", spare2)
        print(source, "->", target)
        print(spare2, "->", target)
        hanoi(n - 2, spare1, source, spare2, target)


n = int(input("How many disks? "))
hanoi(n, "A", "B", "C", "D")
