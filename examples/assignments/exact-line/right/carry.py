def carry(n, start, end):
    if n > 0:
        spare = 6 - start - end
        carry(n - 1, start, spare)
        print(f"Top disk: rod {start} to rod {end}")
        carry(n - 1, spare, end)
