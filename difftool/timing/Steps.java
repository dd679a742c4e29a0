// A driver's end of the two pipes that fork.c holds. The driver does its work in steps, and stops
// before and after each until jitgate has read the JVM's processor time and lets it go on.
//
// This code shares the JDK's methods, and so their profiles, with the program that is timed. It
// keeps clear of collections, streams and lambdas, and must compile on JDK 8.
package jitgate;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;

final class Steps {
    static final File FOLDER = new File(System.getProperty("jitgate.folder"));

    private static final int YOUNG_BYTES = 32 << 20, GARBAGE_BYTES = 32 << 10; // see pair.c

    private final RandomAccessFile reports;
    private final InputStream orders;

    /** {@code threads} is how many the driver itself runs the work on. */
    Steps(int threads) throws IOException {
        // Opening a pipe for both reading and writing never waits, even if jitgate has died.
        reports = new RandomAccessFile(new File(FOLDER, "reports"), "rw");
        try (RandomAccessFile writer = new RandomAccessFile(new File(FOLDER, "orders"), "rw")) {
            orders = new FileInputStream(new File(FOLDER, "orders"));
        }
        String process = new File("/proc/self").getCanonicalFile().getName();
        report(new StringBuilder("process ").append(process).append(' ').append(threads));
        // No step is to pay for the first use of a page of the young generation.
        for (int used = 0; used < YOUNG_BYTES; used += GARBAGE_BYTES) {
            byte[] garbage = new byte[GARBAGE_BYTES];
        }
    }

    void begin() throws IOException {
        report(new StringBuilder("begin"));
    }

    /** Of the step's {@code elapsed} nanoseconds, {@code scored} belong to its operations. */
    void end(long operations, long scored, long elapsed) throws IOException {
        StringBuilder line = new StringBuilder("end ").append(operations);
        report(line.append(' ').append(scored).append(' ').append(elapsed));
    }

    /** Says why the work cannot be repeated, as a clause for users. */
    void fail(String reason) throws IOException {
        String line = reason.replace('\n', ' ');
        report(new StringBuilder("failed ").append(line, 0, Math.min(line.length(), 300)));
    }

    private void report(StringBuilder line) throws IOException {
        reports.write(line.append('\n').toString().getBytes("UTF-8"));
        // The pipe closes when jitgate has seen enough, and also when it is killed.
        if (orders.read() < 0) System.exit(0);
    }
}
