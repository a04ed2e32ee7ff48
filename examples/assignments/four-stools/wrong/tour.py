from stools import Stools


def on_three(stools, n, source, spare, target):
    if n > 0:
        on_three(stools, n - 1, source, target, spare)
        stools.move(source, target)
        on_three(stools, n - 1, spare, source, target)


def on_four(stools, n, source, rest, spare, target):
    if n == 1:
        stools.move(source, target)
        return
    low = (n + 1) // 2
    on_four(stools, n - low, source, spare, target, rest)
    on_three(stools, low, source, spare, target)
    on_four(stools, n - low, rest, source, spare, target)


def tour(n):
    on_four(Stools(n), n, 0, 1, 2, 3)
