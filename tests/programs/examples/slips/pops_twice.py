# options: --call "hanoi(n, list(range(n, 0, -1)), [], [])" --gives stacks
def hanoi(n, source, spare, target):
    if n == 0:
        return
    hanoi(n - 1, source, target, spare)
    disk = source.pop()  # wrong
    target.append(source.pop())
    hanoi(n - 1, spare, source, target)
