import java.util.Scanner;
import java.util.stream.IntStream;

public class Queens {
    static long ways(int n, int row, long used) {
        return row == n ? 1 : IntStream.range(0, n)
            .mapToLong(c -> 1L << c | 1L << (10 + row + c) | 1L << (40 + row - c))
            .filter(m -> (m & used) == 0).map(m -> ways(n, row + 1, used | m)).sum();
    }
    public static void main(String[] args) {
        assert ways(8, 0, 0) == 92;
        System.out.println(ways(new Scanner(System.in).nextInt(), 0, 0));
    }
}
