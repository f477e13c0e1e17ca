public class Main {
    static int go(int all, int cols, int left, int right) {
        if (cols == all) return 1;
        int total = 0;
        for (int open = all & ~(cols | left | right); open != 0; open &= open - 1) {
            int bit = open & -open;
            total += go(all, cols | bit, (left | bit) << 1, (right | bit) >> 1);
        }
        return total;
    }
    static final int[] KNOWN = {0, 1, 0, 0, 2, 10, 4, 40, 92, 352};
    public static void main(String[] words) {
        int n = new java.util.Scanner(System.in).nextInt();
        int total = go((1 << n) - 1, 0, 0, 0);
        if (total != KNOWN[n]) throw new IllegalStateException();
        System.out.println(total);
    }
}
