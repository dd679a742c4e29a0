package jitgate.gradle;

import java.io.IOException;
import jitgate.plugin.BuildPaths;
import jitgate.plugin.GateFailure;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/** Builds the class path, and writes it to build/jitgate.classpath with the source roots beside it. */
@UntrackedTask(because = "Writing two lists is quicker than hashing all that they name")
public abstract class ClasspathTask extends DefaultTask {
    /** What the cases run. */
    @InputFiles
    @PathSensitive(PathSensitivity.ABSOLUTE)
    public abstract ConfigurableFileCollection getClasspath();

    /** The folders in which the packages of the sources start. */
    @InputFiles
    @PathSensitive(PathSensitivity.ABSOLUTE)
    public abstract ConfigurableFileCollection getSourceRoots();

    /** Where the two lists go. */
    @Internal
    public abstract DirectoryProperty getBuildFolder();

    /** Writes the lists. */
    @TaskAction
    public void write() throws IOException, GateFailure {
        BuildPaths.write(getBuildFolder().file(BuildPaths.SOURCEPATH).get().getAsFile().toPath(), getSourceRoots());
        BuildPaths.write(getBuildFolder().file(BuildPaths.CLASSPATH).get().getAsFile().toPath(), getClasspath());
    }
}
