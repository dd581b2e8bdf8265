#include <stdio.h>

#include "largest.h"

int main(void) {
    int numbers[100], count = 0;
    while (count < 100 && scanf("%d", &numbers[count]) == 1) count++;
    printf("%d\n", largest(numbers, count));
    return 0;
}
