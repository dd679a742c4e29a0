// A JMH profiler that makes each iteration a step, for timing.
package jitgate;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Collections;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

public final class Driver implements InternalProfiler {
    // JMH's own process makes an instance too, so nothing is opened before the first iteration.
    private Steps steps;
    private long start;

    @Override
    public String getDescription() {
        return "Lets jitgate time each iteration";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        try {
            if (steps == null) steps = new Steps(intendedThreads(benchmark));
            steps.begin();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        start = System.nanoTime();
    }

    @Override
    @SuppressWarnings("rawtypes")
    public Collection<? extends Result> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        long elapsed = System.nanoTime() - start;
        // An iteration that threw has no result, and JMH is about to report it.
        if (result.getRawPrimaryResults().isEmpty()) return Collections.emptyList();
        long scored = (long) scoredNanoseconds(benchmark.getMode(), result);
        try {
            steps.end(result.getMetadata().getAllOps(), Math.min(scored, elapsed), elapsed);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return Collections.emptyList();
    }

    // jitgate runs a benchmark on one thread, or on one group's. It may be meant for more.
    private static int intendedThreads(BenchmarkParams benchmark) {
        String name = benchmark.getBenchmark();
        int dot = name.lastIndexOf('.');
        Class<?> owner = findClass(name.substring(0, dot));
        Threads threads = owner == null ? null : owner.getAnnotation(Threads.class);
        for (Method method : owner == null ? new Method[0] : owner.getMethods()) {
            boolean isIt = method.getName().equals(name.substring(dot + 1));
            if (isIt && method.isAnnotationPresent(Threads.class))
                threads = method.getAnnotation(Threads.class);
        }
        boolean wantsSeveral = threads != null && threads.value() != 1; // Threads.MAX is -1
        return Math.max(benchmark.getThreads(), wantsSeveral ? 2 : 1);
    }

    // JMH writes a nested class with a dot.
    private static Class<?> findClass(String name) {
        try {
            return Class.forName(name, false, Driver.class.getClassLoader());
        } catch (ClassNotFoundException absent) {
            int dot = name.lastIndexOf('.');
            return dot < 0 ? null : findClass(name.substring(0, dot) + '$' + name.substring(dot + 1));
        }
    }

    // The time that JMH's score stands for, which leaves out @Setup and @TearDown methods.
    private static double scoredNanoseconds(Mode mode, IterationResult result) {
        double score = result.getPrimaryResult().getScore();
        if (mode == Mode.SingleShotTime) return score;
        long operations = result.getMetadata().getAllOps();
        return mode == Mode.Throughput ? operations / score : operations * score;
    }
}
