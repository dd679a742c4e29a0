package jitgate.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * The program that the plugin's jar carries, unpacked for one run.
 *
 * <p>Each run has a new folder that only its user can enter. So parallel builds share nothing, and
 * no file is ever run that another user, a killed build or a CI cache left behind.
 */
final class Bundle implements AutoCloseable {
    private final Path folder;
    private final Deque<Path> made = new ArrayDeque<>(); // the newest first

    Bundle(Path parent) throws IOException {
        Files.createDirectories(parent);
        folder = own(Files.createTempDirectory(parent, "program-"));
    }

    /** Returns the program's file. */
    Path unpack() throws IOException, GateFailure {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String platform = system + "-" + System.getProperty("os.arch");
        InputStream archive = Bundle.class.getResourceAsStream(platform + ".zip");
        if (archive == null) {
            throw new GateFailure("This plugin carries no jitgate for " + platform
                    + ". Install one, and name it in the property jitgate.executable;"
                    + " or set jitgate.skip=true on this machine.");
        }
        try (ZipInputStream zip = new ZipInputStream(archive)) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                // The archive lists each folder before its files.
                Path path = own(folder.resolve(entry.getName()));
                if (entry.isDirectory()) {
                    Files.createDirectory(path);
                } else {
                    Files.copy(zip, path);
                }
            }
        }
        Path program = folder.resolve("bin/jitgate");
        return Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    }

    // A build that is ended by a signal may not get to close().
    private Path own(Path path) {
        path.toFile().deleteOnExit();
        made.push(path);
        return path;
    }

    @Override
    public void close() {
        made.forEach(path -> path.toFile().delete());
    }
}
