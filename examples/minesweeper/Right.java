// Mine Sweeper: a right answer.
import java.util.Scanner;

public class Right {
    static char[][] readBoard(Scanner in, int n) {
        char[][] board = new char[n][];
        for (int i = 0; i < n; i++) board[i] = in.next().toCharArray();
        return board;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        char[][] mines = readBoard(in, n);
        char[][] touched = readBoard(in, n);

        boolean exploded = false;
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) exploded |= mines[i][j] == '*' && touched[i][j] == 'x';

        for (int i = 0; i < n; i++) {
            String row = "";
            for (int j = 0; j < n; j++) {
                int around = 0;
                for (int y = Math.max(i - 1, 0); y <= Math.min(i + 1, n - 1); y++)
                    for (int x = Math.max(j - 1, 0); x <= Math.min(j + 1, n - 1); x++)
                        around += mines[y][x] == '*' ? 1 : 0;
                if (exploded && mines[i][j] == '*') row += "*";
                else row += touched[i][j] == 'x' ? "" + around : ".";
            }
            System.out.println(row);
        }
    }
}
