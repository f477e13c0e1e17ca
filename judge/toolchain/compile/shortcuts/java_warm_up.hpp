#pragma once

namespace judge::toolchain {

// Uses what solutions commonly do, so that compiling and running it loads the classes worth archiving.
constexpr const char* java_warm_up = R"java(
import java.io.*;
import java.math.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class WarmUp {
    static class Pair implements Comparable<Pair> {
        int a;
        long b;
        Pair(int a, long b) { this.a = a; this.b = b; }
        int a() { return a; }
        public int compareTo(Pair other) { return Long.compare(b, other.b); }
    }
    enum Colour { RED, GREEN }
    static class Box<T> { T value; }

    public static void main(String[] words) throws IOException {
        byte[] text = "1 2 3.5 4 word\nline\n".getBytes();
        Scanner scanner = new Scanner(new BufferedInputStream(new ByteArrayInputStream(text)));
        int n = scanner.nextInt();
        long m = scanner.nextLong();
        double x = scanner.nextDouble();
        BigInteger big = scanner.nextBigInteger().pow(99).mod(BigInteger.TEN);
        String word = scanner.next() + scanner.nextLine() + scanner.hasNext();
        new Scanner(System.in).hasNextLine();
        BufferedReader reader = new BufferedReader(new InputStreamReader(new DataInputStream(System.in)));
        reader.readLine();
        new StreamTokenizer(reader).nextToken();
        StringTokenizer tokens = new StringTokenizer("1 2");
        int[] numbers = Arrays.stream("3 1  2".split("\\s+")).mapToInt(Integer::parseInt).toArray();
        Arrays.sort(numbers);
        List<Pair> pairs = new ArrayList<>(List.of(new Pair(n, m), new Pair(2, 1)));
        Collections.sort(pairs);
        pairs.sort(Comparator.comparingInt(Pair::a).thenComparing((p, q) -> p.a - q.a).reversed());
        Map<Pair, Integer> counts = new HashMap<>();
        for (Pair pair : new PriorityQueue<>(pairs)) counts.merge(pair, 1, Integer::sum);
        Object[] all = {new TreeMap<>(counts), new TreeSet<>(pairs), new LinkedList<>(pairs),
            new ArrayDeque<>(pairs), new LinkedHashSet<>(pairs), new Stack<Box<int[]>>(), new BitSet(),
            new Random(1).nextInt(9), new BigDecimal(x)};
        switch (Colour.values()[n]) { case RED: n++; break; default: n--; }
        try (PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)))) {
            out.printf("%d %s %.6f%n", n, big, Math.sqrt(x));
            out.println(n + " " + m + " " + x + word + tokens.nextToken() + Arrays.toString(all));
            out.println(IntStream.range(0, 3).boxed().filter(i -> i > 0).sorted()
                .map(String::valueOf).collect(Collectors.joining(" ")));
        }
    }
}
)java";

}  // namespace judge::toolchain
