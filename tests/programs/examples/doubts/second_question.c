// Its first question is for the peg to start on, and only its second for the size.
// options: --disks 1..3
#include <stdio.h>

void hanoi(int n, char from, char via, char to) {
    if (n == 0) return;
    hanoi(n - 1, from, to, via);
    printf("%c -> %c\n", from, to);
    hanoi(n - 1, via, from, to);
}

int main(void) {
    int start, n = 3;
    printf("Start on which peg (1 to 3)?\n");
    scanf("%d", &start);
    printf("How many disks?\n");
    scanf("%d", &n);
    hanoi(n, "ABC"[start - 1], "BCA"[start - 1], "CAB"[start - 1]);
    return 0;
}
