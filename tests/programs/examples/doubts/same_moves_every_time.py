# The reply is only a name, and its tower always has the same three disks.
name = input("What is your name? ")
disks = ["small", "medium", "large"]
for move in range(1, 2 ** len(disks)):
    print("ABC"[(move & move - 1) % 3], "->", "ABC"[((move | move - 1) + 1) % 3])
