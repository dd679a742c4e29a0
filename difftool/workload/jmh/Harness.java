// Lists and runs benchmarks through JMH's API, as it has been since 1.0. JMH's own command line
// cannot carry every value: it splits at commas, and its printed list does not say where one ends.
//
//     Harness REQUEST list RESULT                        REQUEST: include, exclude
//     Harness REQUEST run JAVA FLAG... -- JMH_OPTION...  REQUEST: benchmark, name=value...
//
// The files hold words in UTF-8, each ended by a NUL, so the locale has no say in them.
package jitgate;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

public final class Harness {
    public static void main(String[] argv) throws Exception {
        // JMH gives its fork this class path, whose last entry holds only this class.
        String classPath = System.getProperty("java.class.path");
        int last = classPath.lastIndexOf(File.pathSeparator);
        System.setProperty("java.class.path", classPath.substring(0, last));

        List<String> request = readWords(argv[0]);
        List<String> arguments = Arrays.asList(argv);
        if (argv[1].equals("list")) {
            list(request.get(0), request.get(1), argv[2]);
        } else {
            int dashes = arguments.lastIndexOf("--");
            List<String> options = arguments.subList(dashes + 1, argv.length);
            run(request, argv[2], arguments.subList(3, dashes), options);
        }
    }

    private static void list(String include, String exclude, String result) throws IOException {
        StringBuilder words = new StringBuilder();
        for (BenchmarkListEntry benchmark : find(include, exclude)) {
            words.append("benchmark ").append(benchmark.getUsername()).append('\0');
            for (Map.Entry<String, String[]> parameter : parametersOf(benchmark).entrySet()) {
                words.append("parameter ").append(parameter.getKey()).append('\0');
                for (String value : new LinkedHashSet<>(Arrays.asList(parameter.getValue())))
                    words.append("value ").append(asWord(value)).append('\0');
            }
        }
        Files.write(Paths.get(result), words.toString().getBytes(StandardCharsets.UTF_8));
    }

    private static void run(List<String> request, String java, List<String> flags, List<String> options)
            throws Exception {
        String include = "^" + Pattern.quote(request.get(0)) + "$";
        Collection<BenchmarkListEntry> found = find(include, "^$");
        if (found.isEmpty()) throw new IllegalArgumentException("there is no such benchmark");
        BenchmarkListEntry benchmark = found.iterator().next();

        // Each of these options replaces its part of @Fork, so that part is added again. It comes
        // after jitgate's flags, and so overrides them.
        List<String> first = new ArrayList<>(flags);
        first.addAll(benchmark.getJvmArgsPrepend().orElse(Collections.<String>emptyList()));
        List<String> own = new ArrayList<>(inheritedCommandFiles());
        own.addAll(benchmark.getJvmArgs().orElse(Collections.<String>emptyList()));
        ChainedOptionsBuilder builder = new OptionsBuilder()
                .parent(new CommandLineOptions(options.toArray(new String[0])))
                .include(include)
                .jvm(java)
                .jvmArgsPrepend(first.toArray(new String[0]))
                .jvmArgs(own.toArray(new String[0]));
        for (String assignment : request.subList(1, request.size())) {
            String[] parts = assignment.split("=", 2);
            builder.param(parts[0], valueOf(parts[1], parametersOf(benchmark).get(parts[0])));
        }
        new Runner(builder.build()).run();
    }

    // A JVM reads only its last file of compile commands, so JMH merges those on the fork's command
    // line into its own. It must be shown any that the fork inherits through JAVA_TOOL_OPTIONS.
    private static List<String> inheritedCommandFiles() {
        List<String> flags = new ArrayList<>();
        for (String flag : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            if (flag.startsWith("-XX:CompileCommandFile=")) flags.add(flag);
        }
        return flags;
    }

    // JMH has an entry for each mode of a benchmark, and they all run the same code.
    private static Collection<BenchmarkListEntry> find(String include, String exclude) {
        OutputFormat silent = OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT);
        List<String> includes = Collections.singletonList(include);
        List<String> excludes = Collections.singletonList(exclude);
        Map<String, BenchmarkListEntry> byName = new LinkedHashMap<>();
        for (BenchmarkListEntry entry : BenchmarkList.defaultList().find(silent, includes, excludes))
            byName.putIfAbsent(entry.getUsername(), entry);
        return byName.values();
    }

    private static Map<String, String[]> parametersOf(BenchmarkListEntry benchmark) {
        return benchmark.getParams().orElse(Collections.<String, String[]>emptyMap());
    }

    // A word cannot hold a NUL or half of a surrogate pair, so those are spelt as in Java source.
    private static String asWord(String value) {
        StringBuilder word = new StringBuilder();
        for (int at = 0, code; at < value.length(); at += Character.charCount(code)) {
            code = value.codePointAt(at);
            if (code == 0 || Character.getType(code) == Character.SURROGATE) {
                word.append('\\').append(String.format("u%04x", code));
            } else {
                word.appendCodePoint(code);
            }
        }
        return word.toString();
    }

    private static String valueOf(String word, String[] declared) {
        for (String value : declared) {
            if (asWord(value).equals(word)) return value;
        }
        return word;
    }

    private static List<String> readWords(String path) throws IOException {
        String text = new String(Files.readAllBytes(Paths.get(path)), StandardCharsets.UTF_8);
        return Arrays.asList(text.substring(0, text.length() - 1).split("\0", -1));
    }
}
