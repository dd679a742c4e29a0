public class K {
    static long sink;

    static int kernel(int[] ops) {
        int x = 1;
        for (int i = 0; i < ops.length; i++) {
            int op = ops[i];
            if (op == 0) x += 3;
            else if (op == 1) x ^= 5;
            else if (op == 2) x *= 7;
            else if (op == 3) x -= 9;
            else if (op == 4) x += 11;
            else if (op == 5) x ^= 13;
            else if (op == 6) x *= 15;
            else if (op == 7) x -= 17;
            else if (op == 8) x += 19;
            else if (op == 9) x ^= 21;
            else if (op == 10) x *= 23;
            else if (op == 11) x -= 25;
            else if (op == 12) x += 27;
            else if (op == 13) x ^= 29;
            else if (op == 14) x *= 31;
            else if (op == 15) x -= 33;
            else if (op == 16) x += 35;
            else if (op == 17) x ^= 37;
            else if (op == 18) x *= 39;
            else if (op == 19) x -= 41;
        }
        return x;
    }

    public static void main(String[] args) {
        int[] ops = new int[100];
        for (int i = 0; i < ops.length; i++) {
            ops[i] = i % 21;
        }
        for (int round = 0; round < 30000; round++) {
            sink += kernel(ops);
        }
    }
}
