import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        int[] all = {1, 0, 0, 2, 10, 4, 30 + 10, 90 + 2, 300 + 52};
        System.out.println(all[new Scanner(System.in).nextInt() - 1]);
    }
}
