# It only counts the moves, and shows none.
def hanoi(n):
    if n == 0:
        return 0
    return hanoi(n - 1) + 1 + hanoi(n - 1)


hanoi(3)
