// Prints the largest of n numbers.
#include <stdio.h>

int main(void) {
    int count, best;
    scanf("%d %d", &count, &best);
    for (int i = 1; i < count; i++) {
        int number;
        scanf("%d", &number);
        if (number > best) best = number;
    }
    printf("%d\n", best);
}
