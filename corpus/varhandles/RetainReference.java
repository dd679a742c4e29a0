import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Raises a reference count, which depends on folding a field handle into one atomic add. */
public class RetainReference {
    static long sink;

    static final VarHandle COUNT;

    static {
        try {
            COUNT = MethodHandles.lookup().findVarHandle(RetainReference.class, "count", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    volatile int count = 1;

    static int kernel(RetainReference resource) {
        int before = (int) COUNT.getAndAdd(resource, 1);
        if (before <= 0) throw new IllegalStateException("already released");
        return before + 1;
    }

    public static void main(String[] args) {
        RetainReference resource = new RetainReference();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(resource);
        }
    }
}
