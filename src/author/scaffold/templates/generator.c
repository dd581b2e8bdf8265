// `generator SEED SIZE` prints a valid input of SIZE numbers, the same on every machine.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t state;

static int between(int low, int high) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return low + (int)((state >> 33) % (uint64_t)(high - low + 1));
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: generator SEED SIZE\n");
        return 1;
    }
    state = strtoull(argv[1], NULL, 10);
    int size = atoi(argv[2]);
    printf("%d\n", size);
    for (int i = 1; i <= size; i++) printf("%d%c", between(-1000, 1000), i < size ? ' ' : '\n');
}
