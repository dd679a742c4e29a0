// A JMH profiler that makes each iteration a step, for timing.
package jitgate;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Collections;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

public final class Driver implements InternalProfiler {
    // JMH's own process makes an instance too, so nothing is opened before the first iteration.
    private Steps steps;
    private boolean hasFixtures;
    private long start;

    @Override
    public String getDescription() {
        return "Lets jitgate time each iteration";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        try {
            if (steps == null) {
                steps = new Steps(benchmark.getThreads());
                hasFixtures = hasFixtures(classOf(benchmark.getBenchmark()));
            }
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
        long operations = result.getMetadata().getAllOps();
        try {
            steps.end(operations, Math.min(scoredShare(benchmark, result, elapsed), 1));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return Collections.emptyList();
    }

    // JMH leaves fixtures, and its own work around a single shot, out of its score. So the score
    // says how much of the time was the operations'. It goes by the clock, and is used only then.
    private double scoredShare(BenchmarkParams benchmark, IterationResult result, long elapsed) {
        boolean isSingleShot = benchmark.getMode() == Mode.SingleShotTime;
        if (!hasFixtures && !isSingleShot) return 1;
        double score = result.getPrimaryResult().getScore(); // in nanoseconds, or per nanosecond
        if (isSingleShot) return score / elapsed;
        double each = benchmark.getMode() == Mode.Throughput ? 1 / score : score;
        return each * result.getMetadata().getAllOps() / elapsed;
    }

    // "com.acme.Outer.Inner.run" is a method of com.acme.Outer$Inner.
    private static Class<?> classOf(String benchmark) {
        StringBuilder name = new StringBuilder(benchmark.substring(0, benchmark.lastIndexOf('.')));
        for (; ; name.setCharAt(name.lastIndexOf("."), '$')) {
            try {
                return Class.forName(name.toString(), false, Driver.class.getClassLoader());
            } catch (ClassNotFoundException nested) {
                if (name.lastIndexOf(".") < 0) return Object.class;
            }
        }
    }

    // Whether a state, or one that it is handed, is set up or torn down within the trial.
    private static boolean hasFixtures(Class<?> state) {
        for (Method method : state.getMethods()) {
            Setup setup = method.getAnnotation(Setup.class);
            TearDown tearDown = method.getAnnotation(TearDown.class);
            if (setup != null && setup.value() != Level.Trial) return true;
            if (tearDown != null && tearDown.value() != Level.Trial) return true;
            boolean isBenchmark = method.isAnnotationPresent(Benchmark.class);
            if (setup == null && tearDown == null && !isBenchmark) continue;
            for (Class<?> parameter : method.getParameterTypes()) {
                if (parameter != state && hasFixtures(parameter)) return true;
            }
        }
        return false;
    }
}
