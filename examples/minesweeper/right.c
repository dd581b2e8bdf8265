// Mine Sweeper: a right answer. It learns whether a mine was touched before it prints anything.
#include <stdio.h>

#define MAX 10

char mines[MAX][MAX + 1];
char touched[MAX][MAX + 1];

int mines_around(int n, int row, int column) {
    int count = 0;
    for (int i = row - 1; i <= row + 1; i++)
        for (int j = column - 1; j <= column + 1; j++)
            if (i >= 0 && i < n && j >= 0 && j < n && mines[i][j] == '*')
                count++;
    return count;
}

int main(void) {
    int n, exploded = 0;
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%10s", mines[i]) != 1)
            return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%10s", touched[i]) != 1)
            return 1;

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (mines[i][j] == '*' && touched[i][j] == 'x')
                exploded = 1;

    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            if (mines[i][j] == '*' && exploded)
                printf("*");
            else if (touched[i][j] == 'x')
                printf("%d", mines_around(n, i, j));
            else
                printf(".");
        }
        printf("\n");
    }
    return 0;
}
