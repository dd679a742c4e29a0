package jitgate.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;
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

    Bundle(Path parent) throws IOException {
        Files.createDirectories(parent);
        folder = Files.createTempDirectory(parent, "program-");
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
                if (!entry.isDirectory()) {
                    Path file = folder.resolve(entry.getName());
                    Files.createDirectories(file.getParent());
                    Files.copy(zip, file);
                }
            }
        }
        // A build that is ended by a signal does not get to close().
        try (Stream<Path> files = Files.walk(folder)) {
            files.forEach(file -> file.toFile().deleteOnExit());
        }
        Path program = folder.resolve("bin/jitgate");
        return Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    }

    @Override
    public void close() throws IOException {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toArray(Path[]::new)) {
                Files.delete(file);
            }
        }
    }
}
