package com.acme;

public class Mixer {
    static Object last;

    static void mix(int[] out, int[] left, int[] right) {
        for (int i = 1; i < out.length; i++) {
            out[i] = left[i] + right[i];
        }
    }

    static int level(int[] table, int sample) {
        return table.length + Math.abs(sample);
    }

    static int peak(int a, int b) {
        int[] pair = {a, b};
        last = pair;
        return Math.max(pair[0], pair[1]);
    }

    static int gain(int sample) {
        return sample * 31;
    }

    static int mute(int sample) {
        return sample & 1;
    }

    public static void main(String[] args) {
        int[] out = new int[256], left = new int[256], right = new int[256];
        for (int round = 0; round < 20000; round++) {
            mix(out, left, right);
            out[0] += level(left, round) + peak(round, 7) + gain(round) + mute(round);
        }
    }
}
