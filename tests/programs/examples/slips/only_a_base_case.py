def hanoi(n, source, spare, target):
    if n == 1:  # wrong
        print("Move a disk from", source, "to", target)


hanoi(3, "A", "B", "C")
