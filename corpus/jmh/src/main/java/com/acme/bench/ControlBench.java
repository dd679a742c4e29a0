package com.acme.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The helper is small enough to be inlined, so it stays a call only while its hint is obeyed. */
@State(Scope.Thread)
public class ControlBench {
    private final int[] samples = new int[512];

    @Benchmark
    public int[] boost() {
        add(samples, 3);
        return samples;
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private static void add(int[] values, int amount) {
        for (int i = 0; i < values.length; i++) {
            values[i] += amount;
        }
    }
}
