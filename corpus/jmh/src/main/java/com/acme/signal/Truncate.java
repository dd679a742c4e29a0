package com.acme.signal;

/** Keeps the low 16 bits of each sample. */
public final class Truncate implements Filter {
    @Override
    public void apply(int[] in, int[] out) {
        for (int i = 0; i < in.length; i++) {
            out[i] = in[i] & 0xffff;
        }
    }
}
