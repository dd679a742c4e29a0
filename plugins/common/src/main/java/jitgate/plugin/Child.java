package jitgate.plugin;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Runs jitgate's process, shows its output, and stops it if the build is cancelled. */
final class Child {
    private Child() {
    }

    /** Returns the exit code. */
    static int run(List<String> line, File folder) throws IOException, GateFailure {
        Process process;
        try {
            process = new ProcessBuilder(line).directory(folder).redirectErrorStream(true).start();
        } catch (IOException e) {
            throw new GateFailure(e.getMessage() + ". The plugin's own jitgate needs glibc, and a build"
                    + " folder whose files may be run. The property jitgate.executable names another.");
        }
        // Maven is cancelled by a signal, and a daemon's build by an interrupt.
        Thread onSignal = new Thread(() -> stop(process));
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            process.getOutputStream().close();
            show(process);
            return process.waitFor();
        } catch (InterruptedException e) {
            stop(process);
            Thread.currentThread().interrupt();
            throw new GateFailure("jitgate was interrupted.");
        } finally {
            forget(onSignal);
        }
    }

    private static void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The signal has come, and the hook is running.
        }
    }

    // A read cannot be interrupted, so another thread reads. This one prints, since build tools
    // tell by the thread which task or module a line belongs to.
    private static void show(Process process) throws InterruptedException {
        BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();
        new Thread(() -> read(process, lines), "jitgate output").start();
        // Not through a logger: the report must also be seen in a quiet build. And as bytes, since
        // in the C locale of a CI container the JVM would print '?' for all but ASCII.
        for (Optional<String> line = lines.take(); line.isPresent(); line = lines.take()) {
            byte[] bytes = (line.get() + "\n").getBytes(StandardCharsets.UTF_8);
            System.out.write(bytes, 0, bytes.length);
            System.out.flush();
        }
    }

    private static void read(Process process, BlockingQueue<Optional<String>> lines) {
        try (BufferedReader output = new BufferedReader(
                new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                lines.add(Optional.of(line));
            }
        } catch (IOException e) {
            // Ending the process closes its stream.
            lines.add(Optional.of("jitgate was stopped."));
        } finally {
            lines.add(Optional.empty());
        }
    }

    // On SIGTERM jitgate ends its JVMs and removes its scratch folders, which takes a moment.
    private static void stop(Process process) {
        process.destroy();
        try {
            process.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
