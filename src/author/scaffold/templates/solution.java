// Prints the largest of n numbers.
import java.util.Scanner;

class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int count = in.nextInt();
        int best = in.nextInt();
        for (int i = 1; i < count; i++) best = Math.max(best, in.nextInt());
        System.out.println(best);
    }
}
