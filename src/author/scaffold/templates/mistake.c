// mistake: Your program starts from 0, so it is wrong when every number is negative.
#include <stdio.h>

int main(void) {
    int count, number, best = 0;
    scanf("%d", &count);
    while (scanf("%d", &number) == 1) {
        if (number > best) best = number;
    }
    printf("%d\n", best);
}
