// Its question is a menu: the choice 1 means four disks.
#include <stdio.h>

void hanoi(int n, char from, char via, char to) {
    if (n == 0) return;
    hanoi(n - 1, from, to, via);
    printf("%c -> %c\n", from, to);
    hanoi(n - 1, via, from, to);
}

int main(void) {
    int level;
    printf("1: easy, 2: medium, 3: hard\n");
    scanf("%d", &level);
    int n = level + 3;
    hanoi(n, 'A', 'B', 'C');
    return 0;
}
