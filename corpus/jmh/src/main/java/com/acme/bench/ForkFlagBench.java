package com.acme.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Throws if its fork flag is lost, as it is when -jvmArgsAppend is given on JMH's command line. */
@State(Scope.Thread)
@Fork(jvmArgsAppend = "-Dacme.block=512")
public class ForkFlagBench {
    private long[] block;

    @Setup
    public void allocate() {
        Integer length = Integer.getInteger("acme.block");
        if (length == null) {
            throw new IllegalStateException("-Dacme.block is missing");
        }
        block = new long[length];
    }

    @Benchmark
    public long[] invert() {
        long[] words = block;
        for (int i = 0; i < words.length; i++) {
            words[i] = ~words[i];
        }
        return words;
    }
}
