"""The course's game. Students call it, and do not change it."""


class Game:
    def __init__(self, disks):
        self.pegs = {"A": list(range(disks, 0, -1)), "B": [], "C": []}

    def move(self, source, target):
        disk = self.pegs[source].pop()
        self.pegs[target].append(disk)
        print(f"Disk {disk} goes from {source} to {target}")


if __name__ == "__main__":
    from play import play

    disks = int(input())
    play(Game(disks), disks, "A", "C", "B")
