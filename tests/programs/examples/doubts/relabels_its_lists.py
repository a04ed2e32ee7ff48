# It always builds its tower the same way, and then lets two lists change places.
def walk(n):
    piles = [list(range(n, 0, -1)), [], []]
    for turn in range(1, 2**n):
        low = turn & -turn
        piles[(turn + low) % 3].append(piles[(turn - low) % 3].pop())
    if piles[1]:
        piles[2], piles[1] = piles[1], piles[2]


walk(int(input()))
