package com.acme.signal;

/** One stage of a pipeline over samples. */
public interface Filter {
    void apply(int[] in, int[] out);
}
