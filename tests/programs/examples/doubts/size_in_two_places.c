// Its size is written twice: as a number, and in the heights of the pegs.
#include <stdio.h>

int height[] = {3, 0, 0};

void hanoi(int n, char from, char via, char to) {
    if (n == 0) return;
    hanoi(n - 1, from, to, via);
    if (height[from - 'A'] == 0) return;
    height[from - 'A']--;
    height[to - 'A']++;
    printf("%c -> %c\n", from, to);
    hanoi(n - 1, via, from, to);
}

int main(void) {
    hanoi(3, 'A', 'B', 'C');
    return 0;
}
