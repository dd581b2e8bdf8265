// mistake: Your program starts from 0, so it is wrong when every number is negative.
import java.util.Scanner;

class Mistake {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int best = 0;
        for (int left = in.nextInt(); left > 0; left--) best = Math.max(best, in.nextInt());
        System.out.println(best);
    }
}
