# It prints the pegs only after a move of the smallest disk.
def hanoi(n, source, spare, target):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        pegs[source], pegs[target] = pegs[source][:-1], pegs[target] + (n,)
        if n == 1:
            show()
        hanoi(n - 1, spare, source, target)


def show():
    print([list(peg) for peg in pegs])


n = int(input("How many disks? "))
pegs = [tuple(range(n, 0, -1)), (), ()]
show()
hanoi(n, 0, 1, 2)
