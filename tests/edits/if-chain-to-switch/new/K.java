public class K {
    static long sink;

    static int kernel(int[] ops) {
        int x = 1;
        for (int i = 0; i < ops.length; i++) {
            switch (ops[i]) {
                case 0: x += 3; break;
                case 1: x ^= 5; break;
                case 2: x *= 7; break;
                case 3: x -= 9; break;
                case 4: x += 11; break;
                case 5: x ^= 13; break;
                case 6: x *= 15; break;
                case 7: x -= 17; break;
                case 8: x += 19; break;
                case 9: x ^= 21; break;
                case 10: x *= 23; break;
                case 11: x -= 25; break;
                case 12: x += 27; break;
                case 13: x ^= 29; break;
                case 14: x *= 31; break;
                case 15: x -= 33; break;
                case 16: x += 35; break;
                case 17: x ^= 37; break;
                case 18: x *= 39; break;
                case 19: x -= 41; break;
            }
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
