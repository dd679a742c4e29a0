package jitgate.plugin;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.UUID;

/**
 * Hands a build's class path and source roots to jitgate.
 *
 * <p>They go in files and not on the command line, since jitgate needs those of other commits too:
 * it runs a commit's own build in a scratch folder, and reads the files that this leaves there.
 */
public final class BuildPaths {
    /** The name in the build's folder that jitgate.yml refers to. */
    public static final String CLASSPATH = "jitgate.classpath";
    /** jitgate looks for this beside the class path's file. */
    public static final String SOURCEPATH = "jitgate.sourcepath";

    private BuildPaths() {
    }

    /** Writes a path on each line. A reader sees the old list or the new, never a part. */
    public static void write(Path list, Iterable<File> entries) throws IOException, GateFailure {
        Set<String> lines = new LinkedHashSet<>();
        for (File entry : entries) {
            String path = entry.getAbsolutePath();
            if (path.contains(File.pathSeparator) || path.contains("\n") || path.contains("\r")) {
                throw new GateFailure(path + ": a class path cannot hold a name with '"
                        + File.pathSeparator + "' or a line break. Rename or move it.");
            }
            if (entry.exists()) {
                lines.add(path);
            }
        }
        Files.createDirectories(list.getParent());
        Path draft = list.resolveSibling(list.getFileName() + "." + UUID.randomUUID());
        try {
            Files.write(draft, lines, StandardCharsets.UTF_8);
            Files.move(draft, list, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
