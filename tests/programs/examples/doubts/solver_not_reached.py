# It solves the puzzle only if the reply is "yes".
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)


if input("Shall I solve it? ") == "yes":
    hanoi(3, "A", "B", "C")
