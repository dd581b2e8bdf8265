/* Behaves as the first word of its input says. The right answer is always "yes". */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

int main(void) {
    char word[16];
    if (scanf("%15s", word) != 1) return 1;
    if (!strcmp(word, "wrong")) puts("no");
    if (!strcmp(word, "crash")) abort();
    if (!strcmp(word, "wait")) while (getchar() != EOF) {}
    if (!strcmp(word, "map")) {
        char *input = mmap(NULL, 3, PROT_READ, MAP_SHARED, 0, 0);
        if (input == MAP_FAILED || input[0] != 'm' || getc(fopen("/dev/stdin", "r")) != 'm') return 1;
    }
    if (!strcmp(word, "hog")) {
        volatile char *block = malloc(64 << 20);
        for (int at = 0; at < 64 << 20; at += 4096) block[at] = 1;
    }
    puts("yes");
    return 0;
}
