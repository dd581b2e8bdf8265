// Exits with 0 if stdin is a valid input, and otherwise says why not.
import java.io.IOException;

class Validator {
    static void refuse(String reason) {
        System.err.println(reason);
        System.exit(1);
    }

    // Reads a plainly written number, and the one character that must follow it.
    static int readNumber(int low, int high, char after) throws IOException {
        StringBuilder word = new StringBuilder();
        for (int next = System.in.read(); next != after; next = System.in.read()) {
            if (next < 0) refuse("the input ends too soon");
            word.append((char) next);
        }
        if (!word.toString().matches("0|-?[1-9][0-9]{0,8}")) refuse("expected a number, found `" + word + "`");
        int number = Integer.parseInt(word.toString());
        if (number < low || number > high) refuse(number + " is out of range");
        return number;
    }

    public static void main(String[] args) throws IOException {
        int count = readNumber(1, 100, '\n');
        for (int i = 1; i <= count; i++) readNumber(-1000, 1000, i < count ? ' ' : '\n');
        if (System.in.read() >= 0) refuse("expected the end of the input");
    }
}
