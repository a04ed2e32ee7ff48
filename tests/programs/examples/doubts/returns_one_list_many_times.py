# It makes the right moves, but every position that it keeps is the very same list.
# options: --call "history(n)"
def history(n):
    piles, seen = [list(range(n, 0, -1)), [], []], []

    def carry(count, source, spare, target):
        if count > 0:
            carry(count - 1, source, target, spare)
            piles[target].append(piles[source].pop())
            seen.append(piles)
            carry(count - 1, spare, source, target)

    carry(n, 0, 1, 2)
    return "\n".join(map(str, seen))
