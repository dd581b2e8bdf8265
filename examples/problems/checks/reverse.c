#include <stdio.h>
#include <stdlib.h>

static void print_in_reverse(const int *numbers, int count) {
    if (count == 0) return;
    print_in_reverse(numbers + 1, count - 1);
    printf("%d\n", numbers[0]);
}

int main(void) {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    int *numbers = malloc(count * sizeof *numbers);
    for (int i = 0; i < count; i++) {
        if (scanf("%d", &numbers[i]) != 1) numbers[i] = 0;
    }
    print_in_reverse(numbers, count);
    free(numbers);
    return 0;
}
