// It reads the names of its pegs after the number of disks.
#include <stdio.h>

void hanoi(int n, char from, char via, char to) {
    if (n == 0) return;
    hanoi(n - 1, from, to, via);
    printf("%c -> %c\n", from, to);
    hanoi(n - 1, via, from, to);
}

int main(void) {
    int n;
    char from = ' ', via = ' ', to = ' ';
    scanf("%d %c %c %c", &n, &from, &via, &to);
    hanoi(n, from, via, to);
    return 0;
}
