// Mine Sweeper: a right answer. Like many students' programs, it includes the whole standard library.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<string> mines(n), touched(n);
    for (string &row : mines) cin >> row;
    for (string &row : touched) cin >> row;

    bool exploded = false;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) exploded |= mines[i][j] == '*' && touched[i][j] == 'x';

    for (int i = 0; i < n; i++) {
        string row(n, '.');
        for (int j = 0; j < n; j++) {
            int around = 0;
            for (int y = max(i - 1, 0); y <= min(i + 1, n - 1); y++)
                for (int x = max(j - 1, 0); x <= min(j + 1, n - 1); x++) around += mines[y][x] == '*';
            if (exploded && mines[i][j] == '*')
                row[j] = '*';
            else if (touched[i][j] == 'x')
                row[j] = char('0' + around);
        }
        cout << row << '\n';
    }
}
