package com.acme.signal;

/** Raises each sample by a constant. */
public final class Offset implements Filter {
    @Override
    public void apply(int[] in, int[] out) {
        for (int i = 0; i < in.length; i++) {
            out[i] = in[i] + 128;
        }
    }
}
