# It works out how many moves are needed, and makes none.
def hanoi(n):
    return 0 if n == 0 else 2 * hanoi(n - 1) + 1
