package jitgate.plugin;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One run of jitgate for a build: its command line, and what its exit code means there. */
public final class Invocation {
    /** jitgate sets this variable for all that it starts. */
    public static final String NESTED = "JITGATE_RUNNING";
    /** Why a build that has that variable only writes its paths. */
    public static final String NESTED_NOTE =
            "jitgate is not run, since it started this build itself (" + NESTED + " is set).";

    private static final int REGRESSION = 1;
    private static final int COULD_NOT_TELL = 2;

    private final String command;
    private final List<String> arguments;
    private final File project;
    private final Path workFolder;

    /** It runs in {@code project}, and keeps its files below {@code buildFolder}. */
    public Invocation(String command, List<String> arguments, File project, File buildFolder) {
        this.command = command;
        this.arguments = new ArrayList<>(arguments);
        this.project = project;
        this.workFolder = buildFolder.toPath().resolve("jitgate");
    }

    /** Adds the words of a property. Quotes group them as in a shell, and nothing is expanded. */
    public void addWords(String line) throws GateFailure {
        StringBuilder word = null;
        char quote = 0;
        for (char next : (line + " ").toCharArray()) {
            if (quote == 0 && Character.isWhitespace(next)) {
                if (word != null) {
                    arguments.add(word.toString());
                }
                word = null;
                continue;
            }
            if (word == null) {
                word = new StringBuilder();
            }
            if (next == quote) {
                quote = 0;
            } else if (quote == 0 && (next == '\'' || next == '"')) {
                quote = next;
            } else {
                word.append(next);
            }
        }
        if (quote != 0) {
            throw new GateFailure("jitgate.args has a quote that is not closed: " + line);
        }
    }

    /** Adds an option, unless the user has given it. */
    public void addDefault(String option, Object value) {
        if (arguments.stream().noneMatch(word -> word.equals(option) || word.startsWith(option + "="))) {
            // At the front, since the user's words may end with "-- COMMAND".
            arguments.add(0, option + "=" + value);
        }
    }

    /** Leaves out the lines of progress. */
    public void beQuiet() {
        if (!arguments.contains("--quiet") && !arguments.contains("-q")) {
            arguments.add(0, "--quiet");
        }
    }

    /**
     * Returns only if jitgate exits with 0.
     *
     * @param executable an installed jitgate, or null for the one that the plugin carries
     * @param howToRecord the build tool's command for {@code jitgate record}
     */
    public void run(String executable, String howToRecord) throws IOException, GateFailure {
        int exit;
        try (Bundle bundle = new Bundle(workFolder)) {
            List<String> line = new ArrayList<>();
            line.add(executable == null ? bundle.unpack().toString() : executable);
            line.add(command);
            line.addAll(arguments);
            exit = Child.run(line, project);
        }
        if (exit == 0) {
            return;
        }
        String outcome = "ended with exit code " + exit;
        if (exit == REGRESSION && "check".equals(command)) {
            outcome = "found a regression";
        } else if (exit == COULD_NOT_TELL) {
            outcome = "check".equals(command) ? "could not tell" : "failed";
        }
        String hint = "check".equals(command) ? " To write baselines, run `" + howToRecord + "`." : "";
        throw new GateFailure("jitgate " + command + " " + outcome + "; see its output above." + hint);
    }
}
