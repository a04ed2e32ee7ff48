# It shows two solutions, one after the other.
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)


hanoi(3, "A", "B", "C")
print()
hanoi(2, "A", "B", "C")
