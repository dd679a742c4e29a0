public class K {
    static long sink;

    static int shift(int[] a, int seed) {
        seed = seed * 131 + (seed >>> 1) ^ seed * 133 + (seed >>> 20);
        seed = seed * 135 + (seed >>> 2) ^ seed * 137 + (seed >>> 19);
        seed = seed * 139 + (seed >>> 3) ^ seed * 141 + (seed >>> 18);
        seed = seed * 143 + (seed >>> 4) ^ seed * 145 + (seed >>> 17);
        seed = seed * 147 + (seed >>> 5) ^ seed * 149 + (seed >>> 16);
        seed = seed * 151 + (seed >>> 6) ^ seed * 153 + (seed >>> 15);
        seed = seed * 155 + (seed >>> 7) ^ seed * 157 + (seed >>> 14);
        seed = seed * 159 + (seed >>> 8) ^ seed * 161 + (seed >>> 13);
        seed = seed * 163 + (seed >>> 9) ^ seed * 165 + (seed >>> 12);
        seed = seed * 167 + (seed >>> 10) ^ seed * 169 + (seed >>> 11);
        seed = seed * 171 + (seed >>> 11) ^ seed * 173 + (seed >>> 10);
        seed = seed * 175 + (seed >>> 12) ^ seed * 177 + (seed >>> 9);
        seed = seed * 179 + (seed >>> 13) ^ seed * 181 + (seed >>> 8);
        seed = seed * 183 + (seed >>> 14) ^ seed * 185 + (seed >>> 7);
        seed = seed * 187 + (seed >>> 15) ^ seed * 189 + (seed >>> 6);
        seed = seed * 191 + (seed >>> 16) ^ seed * 193 + (seed >>> 5);
        seed = seed * 195 + (seed >>> 17) ^ seed * 197 + (seed >>> 4);
        for (int i = 0; i < a.length; i++) {
            a[i] += seed;
        }
        return seed;
    }

    static int kernel(int[] a, int seed) {
        return shift(a, seed);
    }

    public static void main(String[] args) {
        int[] a = new int[512];
        for (int round = 0; round < 30000; round++) {
            sink += kernel(a, round);
        }
    }
}
