# Its question is a menu, and only the choice 2 leads to the solver.
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)


disks = ["small", "medium", "large"]
choice = input("1: the rules, 2: a solution. Your choice? ")
if choice == "2":
    hanoi(len(disks), "A", "B", "C")
else:
    print("Never put a disk on a smaller one.")
