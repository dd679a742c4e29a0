public class K {
    static long sink;

    static final class BadDigit extends RuntimeException {
        final int position;

        BadDigit(int position) {
            super(null, null, false, false);
            this.position = position;
        }
    }

    static final BadDigit BAD_DIGIT = new BadDigit(-1);

    static int kernel(byte[] digits) {
        int value = 0;
        for (int i = 0; i < digits.length; i++) {
            if (digits[i] > 9) {
                throw BAD_DIGIT;
            }
            value = value * 10 + digits[i];
        }
        return value;
    }

    public static void main(String[] args) {
        byte[] good = new byte[64], bad = new byte[64];
        bad[40] = 17;
        for (int round = 0; round < 30000; round++) {
            try {
                sink += kernel(round % 100 == 0 ? bad : good);
            } catch (BadDigit e) {
                sink += e.position;
            }
        }
    }
}
