# options: --call "hanoi(n, list(range(n, 0, -1)), [], [])" --gives stacks
def hanoi(n, source, spare, target):
    if n == 0:
        return
    disk = source.pop()  # wrong
    hanoi(n - 1, source, target, spare)
    target.append(disk)
    hanoi(n - 1, spare, source, target)
