package com.acme.bench;

import com.acme.signal.Filter;
import com.acme.signal.Halve;
import com.acme.signal.Offset;
import com.acme.signal.Truncate;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * The loops are in a library, behind a call with three receivers, which C2 does not inline. At the
 * larger size they are called too seldom to reach C2 unaided.
 */
@State(Scope.Thread)
public class PipelineBench {
    @Param({"1024", "10000000"})
    public int size;

    private final Filter[] filters = {new Offset(), new Halve(), new Truncate()};
    private int[] samples;

    @Setup
    public void fill() {
        samples = new int[size];
    }

    @Benchmark
    public int[] run() {
        for (Filter filter : filters) {
            filter.apply(samples, samples);
        }
        return samples;
    }
}
