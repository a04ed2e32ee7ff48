# The names of its pegs come from a file that was not handed in.
names = {}
for line in open("pegs.txt"):
    letter, name = line.split()
    names[letter] = name


def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(names[source], "->", names[target])
        hanoi(n - 1, spare, source, target)


n = int(input("How many disks? "))
hanoi(n, "A", "B", "C")
