# Its solver takes the index of the largest disk, so 0 means one disk.
def hanoi(k, source, spare, target):
    if k >= 0:
        hanoi(k - 1, source, target, spare)
        print(source, "->", target)
        hanoi(k - 1, spare, source, target)
