// Calls a program's main method again and again, for timing. The arguments are the name of its
// class, and then its own.
package jitgate;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

public final class Driver {
    private static final long STEP_NANOSECONDS = 20_000_000;
    // A main that makes C2 compile anything takes longer than this, unless it skips its work.
    private static final long SHORTEST_CALL_NANOSECONDS = 10_000;

    private static final ThreadGroup GROUP = Thread.currentThread().getThreadGroup();

    public static void main(String[] words) throws Exception {
        Class<?> program = Class.forName(words[0], false, Driver.class.getClassLoader());
        Method main = findMain(program);
        Steps steps = new Steps(1);
        Stacks stacks = new Stacks(GROUP);
        int firstThreads = 0;
        for (int step = 0; ; step++) {
            steps.begin();
            stacks.begin(step);
            long start = System.nanoTime(), calls = 0;
            do {
                try {
                    call(program, main, Arrays.copyOfRange(words, 1, words.length));
                } catch (InvocationTargetException thrown) {
                    String when = step == 0 ? "beside a second copy" : "again";
                    steps.fail("main threw " + thrown.getCause() + " when it was called " + when);
                }
                calls++;
            } while (step > 0 && System.nanoTime() - start < STEP_NANOSECONDS);
            long elapsed = System.nanoTime() - start;
            stacks.end();
            steps.end(calls, elapsed, elapsed);

            stacks.write();
            if (elapsed / calls < SHORTEST_CALL_NANOSECONDS)
                steps.fail("main does no work when it is called again");
            if (step == 0) firstThreads = GROUP.activeCount();
            if (GROUP.activeCount() > firstThreads && othersKeepRunning())
                steps.fail("each call of main leaves more threads running");
        }
    }

    // As the launcher of JDK 25 chooses: with parameters before without, static or not.
    private static Method findMain(Class<?> program) throws NoSuchMethodException {
        Method main;
        try {
            main = program.getDeclaredMethod("main", String[].class);
            if (Modifier.isPrivate(main.getModifiers())) main = program.getDeclaredMethod("main");
        } catch (NoSuchMethodException none) {
            main = program.getDeclaredMethod("main");
        }
        main.setAccessible(true);
        return main;
    }

    // Like a JVM, a call is over when all of its threads are, other than daemons.
    private static void call(Class<?> program, Method main, String[] arguments) throws Exception {
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? null : new Object[] {arguments});
        for (boolean joined = true; joined; ) {
            joined = false;
            for (Thread thread : Stacks.otherThreads(GROUP)) {
                if (thread.isDaemon()) continue;
                thread.join();
                joined = true;
            }
        }
    }

    // A pool's workers spin for a moment before they park, which is no reason to give up.
    private static boolean othersKeepRunning() throws InterruptedException {
        for (int looks = 0; looks < 50; looks++) {
            boolean isRunning = false;
            for (Thread thread : Stacks.otherThreads(GROUP))
                isRunning |= thread.getState() == Thread.State.RUNNABLE;
            if (!isRunning) return false;
            Thread.sleep(2);
        }
        return true;
    }
}
