// Looks at the program's stacks every few milliseconds while a step runs, if jitgate has made a
// file for them. A look is a line with its step and the microseconds that it stands for, and then a
// line for each running thread, with its frames from the top down. stacks.c reads them.
//
//     look 3 10204
//     thread java.util.HashMap::get 564 K::kernel 12 K::main 30
package jitgate;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.LockSupport;

final class Stacks extends Thread {
    // The first step has to show who calls the chosen methods, and is not timed.
    private static final long FIRST_PAUSE_NANOSECONDS = 2_000_000, PAUSE_NANOSECONDS = 20_000_000;

    private static final class Look {
        int step;
        long nanoseconds;
        StackTraceElement[][] threads;
        Look earlier;
    }

    private final ThreadGroup group;
    private OutputStream file;
    private volatile int step = -1; // between steps
    private Look latest;

    Stacks(ThreadGroup group) throws IOException {
        super(group.getParent(), "jitgate stacks"); // outside the program's own group
        this.group = group;
        File path = new File(Steps.FOLDER, "stacks");
        if (!path.exists()) return;
        file = new FileOutputStream(path);
        setDaemon(true);
        start();
    }

    /** The group's live threads, other than the caller. */
    static Thread[] otherThreads(ThreadGroup group) {
        Thread[] threads = new Thread[group.activeCount() + 8];
        int count = group.enumerate(threads), kept = 0;
        for (int i = 0; i < count; i++) {
            if (threads[i] != currentThread()) threads[kept++] = threads[i];
        }
        return Arrays.copyOf(threads, kept);
    }

    void begin(int number) {
        step = number;
    }

    void end() {
        step = -1;
    }

    @Override
    public void run() {
        for (long last = System.nanoTime(); ; ) {
            LockSupport.parkNanos(step > 0 ? PAUSE_NANOSECONDS : FIRST_PAUSE_NANOSECONDS);
            Look look = new Look();
            look.step = step;
            if (look.step >= 0) look.threads = runningStacks();
            // A loop without a safepoint holds up the look, which then stands for all of it.
            long now = System.nanoTime();
            look.nanoseconds = now - last;
            last = now;
            if (look.step >= 0) keep(look);
        }
    }

    private StackTraceElement[][] runningStacks() {
        // From JDK 25 on, the common pool's workers are outside the program's group.
        Thread[] threads = otherThreads(getThreadGroup());
        StackTraceElement[][] stacks = new StackTraceElement[threads.length][];
        for (int i = 0; i < threads.length; i++) {
            boolean isPooled = threads[i] instanceof ForkJoinWorkerThread;
            if (!isPooled && !group.parentOf(threads[i].getThreadGroup())) continue;
            State state = threads[i].getState();
            if (state == State.RUNNABLE || state == State.BLOCKED)
                stacks[i] = threads[i].getStackTrace();
        }
        return stacks;
    }

    private synchronized void keep(Look look) {
        look.earlier = latest;
        latest = look;
    }

    /** Writes the looks so far. It takes time, so it is done between steps. */
    synchronized void write() throws IOException {
        if (latest == null) return;
        StringBuilder text = new StringBuilder();
        for (; latest != null; latest = latest.earlier) {
            text.append("look ").append(latest.step).append(' ').append(latest.nanoseconds / 1000);
            for (StackTraceElement[] stack : latest.threads) {
                if (stack == null) continue;
                text.append("\nthread");
                for (StackTraceElement frame : stack) {
                    text.append(' ').append(frame.getClassName()).append("::");
                    text.append(frame.getMethodName()).append(' ').append(frame.getLineNumber());
                }
            }
            text.append('\n');
        }
        file.write(text.toString().getBytes("UTF-8"));
    }
}
