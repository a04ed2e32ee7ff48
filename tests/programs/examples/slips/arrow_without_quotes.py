def hanoi(n, source, spare, target):
    print(source -> target)  # wrong
