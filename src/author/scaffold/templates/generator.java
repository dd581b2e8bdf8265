// `generator SEED SIZE` prints a valid input of SIZE numbers, the same on every machine.
class Generator {
    static long state;

    static int between(int low, int high) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return low + (int) ((state >>> 33) % (high - low + 1));
    }

    public static void main(String[] args) {
        state = Long.parseUnsignedLong(args[0]);
        int size = Integer.parseInt(args[1]);
        System.out.print(size + "\n");
        for (int i = 1; i <= size; i++) System.out.print(between(-1000, 1000) + (i < size ? " " : "\n"));
    }
}
