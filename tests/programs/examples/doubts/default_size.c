// It takes three disks in place of a number that it finds too small.
#include <stdio.h>

void hanoi(int n, char from, char via, char to) {
    if (n == 0) return;
    hanoi(n - 1, from, to, via);
    printf("%c -> %c\n", from, to);
    hanoi(n - 1, via, from, to);
}

int main(void) {
    int n;
    printf("How many disks?\n");
    scanf("%d", &n);
    if (n < 2) n = 3;
    hanoi(n, 'A', 'B', 'C');
    return 0;
}
