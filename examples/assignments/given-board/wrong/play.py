def play(game, n, source, target, spare):
    if n == 1:
        game.move(source, target)
        return
    play(game, n - 1, source, spare, target)
    game.move(source, target)
    play(game, n - 1, spare, target, source)
