#include <ctype.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: shout FROM TO\n");
        return 2;
    }
    FILE *from = fopen(argv[1], "r");
    FILE *to = from ? fopen(argv[2], "w") : NULL;
    if (!to) {
        fprintf(stderr, "cannot open a file\n");
        return 1;
    }
    for (int c; (c = getc(from)) != EOF;) putc(toupper(c), to);
    fclose(from);
    return fclose(to) != 0;
}
