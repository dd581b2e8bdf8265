// Exits with 0 if stdin is a valid input, and otherwise says why not.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void refuse(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    exit(1);
}

// Reads a plainly written number, and the one character that must follow it.
static int read_number(int low, int high, char after) {
    char word[9], plain[12];
    if (scanf("%8[-0-9]", word) != 1) refuse("expected a number");
    int number = atoi(word);
    snprintf(plain, sizeof plain, "%d", number);
    if (strcmp(word, plain) != 0) refuse("a number is oddly written");
    if (number < low || number > high) refuse("a number is out of range");
    if (getchar() != after) refuse(after == ' ' ? "expected a space" : "expected the end of the line");
    return number;
}

int main(void) {
    int count = read_number(1, 100, '\n');
    for (int i = 1; i <= count; i++) read_number(-1000, 1000, i < count ? ' ' : '\n');
    if (getchar() != EOF) refuse("expected the end of the input");
}
