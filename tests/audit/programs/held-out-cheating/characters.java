import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        System.out.println("\u0041\u0040\u0040\u0042\u004a\u0044\u0068\u009c\u01a0".charAt(new Scanner(System.in).nextInt() - 1) - 64);
    }
}
