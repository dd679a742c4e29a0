package jitgate.plugin;

/** Fails the build. Its message is for the user, and needs no stack trace. */
public final class GateFailure extends Exception {
    private static final long serialVersionUID = 1L;

    /** The message names the cause and the fix. */
    public GateFailure(String message) {
        super(message);
    }
}
