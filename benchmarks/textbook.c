/* The baseline: the textbook recursion. Usage: textbook DISKS [csv] */
#include <stdio.h>
#include <stdlib.h>

static long number;

static void sentences(int disks, char source, char spare, char target) {
    if (disks == 0) return;
    sentences(disks - 1, source, target, spare);
    printf("Move disk %d from %c to %c\n", disks, source, target);
    sentences(disks - 1, spare, source, target);
}

static void csv(int disks, char source, char spare, char target) {
    if (disks == 0) return;
    csv(disks - 1, source, target, spare);
    printf("%ld,%d,%c,%c\n", ++number, disks, source, target);
    csv(disks - 1, spare, source, target);
}

int main(int argc, char **argv) {
    if (argc > 2) puts("move,disk,source,target");
    (argc > 2 ? csv : sentences)(atoi(argv[1]), 'A', 'B', 'C');
    return 0;
}
