package com.acme.signal;

/** Halves each sample. */
public final class Halve implements Filter {
    @Override
    public void apply(int[] in, int[] out) {
        for (int i = 0; i < in.length; i++) {
            out[i] = in[i] >> 1;
        }
    }
}
