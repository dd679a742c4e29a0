package com.acme.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One loop that writes two outputs. JDK 21.0.4 vectorizes it, and 21.0.5 does not. */
@State(Scope.Thread)
public class SumAndDiffBench {
    private int length = 1024;
    private final float[] a = new float[length], b = new float[length];
    private final float[] sum = new float[length], diff = new float[length];

    @Benchmark
    public void butterfly() {
        kernel(a, b, sum, diff, length);
    }

    static void kernel(float[] a, float[] b, float[] sum, float[] diff, int n) {
        for (int i = 0; i < n; i++) {
            float x = a[i], y = b[i];
            sum[i] = x + y;
            diff[i] = x - y;
        }
    }
}
