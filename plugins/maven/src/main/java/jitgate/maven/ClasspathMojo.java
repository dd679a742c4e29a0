package jitgate.maven;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import jitgate.plugin.BuildPaths;
import jitgate.plugin.GateFailure;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;

/** Writes the module's test class path to target/jitgate.classpath, and its source roots beside it. */
@Mojo(name = "classpath", defaultPhase = LifecyclePhase.PROCESS_TEST_CLASSES,
        requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
public class ClasspathMojo extends AbstractMojo {
    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    protected MavenSession session;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    protected MavenProject project;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        try {
            run();
        } catch (GateFailure e) {
            throw new MojoFailureException(e.getMessage());
        } catch (IOException | DependencyResolutionRequiredException e) {
            throw new MojoExecutionException(e.toString(), e);
        }
    }

    /** The goal's work. */
    protected void run() throws GateFailure, IOException, DependencyResolutionRequiredException {
        writePaths();
    }

    final void writePaths() throws GateFailure, IOException, DependencyResolutionRequiredException {
        List<String> sources = new ArrayList<>(project.getCompileSourceRoots());
        sources.addAll(project.getTestCompileSourceRoots());
        for (MavenProject module : session.getProjectDependencyGraph().getUpstreamProjects(project, true)) {
            sources.addAll(module.getCompileSourceRoots());
            sources.addAll(module.getTestCompileSourceRoots());
        }
        write(BuildPaths.SOURCEPATH, sources);
        write(BuildPaths.CLASSPATH, project.getTestClasspathElements());
    }

    final File buildFolder() {
        return new File(project.getBuild().getDirectory());
    }

    private void write(String name, List<String> paths) throws GateFailure, IOException {
        List<File> files = paths.stream().map(File::new).collect(Collectors.toList());
        BuildPaths.write(buildFolder().toPath().resolve(name), files);
    }
}
