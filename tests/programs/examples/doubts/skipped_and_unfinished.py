# How many moves it may show is in a file that was not handed in.
limit = 5
with open("settings.txt") as file:
    limit = int(file.read())

n = int(input("How many disks? "))
pegs = "ACB" if n % 2 else "ABC"
for move in range(1, min(2**n, limit + 1)):
    print(pegs[(move & move - 1) % 3], "->", pegs[((move | move - 1) + 1) % 3])
