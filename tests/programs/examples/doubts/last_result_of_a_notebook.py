# It was saved from a notebook, where _ is the result of the cell before.
int(input("How many disks? "))


for move in range(1, 2**_):
    print((move & move - 1) % 3, "->", ((move | move - 1) + 1) % 3)
