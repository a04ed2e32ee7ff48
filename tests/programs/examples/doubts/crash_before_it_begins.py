# It wants the number of disks and the pegs on one line.
def main():
    n, source, spare, target = input("Disks and pegs, as in 3 A B C: ").split()
    hanoi(int(n), source, spare, target)


def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)


main()
