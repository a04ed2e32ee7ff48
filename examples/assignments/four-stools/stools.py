"""The course's model of four stools, with a stack of cheeses on the first."""


class Stools:
    def __init__(self, cheeses):
        self.stacks = [list(range(cheeses, 0, -1)), [], [], []]

    def move(self, source, target):
        self.stacks[target].append(self.stacks[source].pop())
        print(f"{source} -> {target}")
