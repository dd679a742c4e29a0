package jitgate.maven;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import jitgate.plugin.GateFailure;
import jitgate.plugin.Invocation;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** A goal that runs the jitgate command of its own name. */
abstract class ProgramMojo extends ClasspathMojo {
    private static final String CONFIG = "jitgate.yml";

    /** The jitgate.yml to use. The baselines are kept beside it. */
    @Parameter(defaultValue = "${project.basedir}/" + CONFIG)
    private File config;

    /** Options and case names for jitgate, one in each element. */
    @Parameter
    private List<String> args = new ArrayList<>();

    /** More of them, from the command line: -Djitgate.args="--against origin/main". */
    @Parameter(property = "jitgate.args")
    private String moreArgs = "";

    /** An installed jitgate to run, instead of the one that the plugin carries. */
    @Parameter(property = "jitgate.executable")
    private String executable;

    /** Leaves jitgate out of the build. */
    @Parameter(property = "jitgate.skip")
    private boolean skip;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private MojoExecution execution;

    @Inject
    private ToolchainManager toolchains;

    @Override
    protected final void run() throws GateFailure, IOException, DependencyResolutionRequiredException {
        writePaths();
        if (skip) {
            getLog().warn("jitgate is not run, since jitgate.skip is set.");
            return;
        }
        if (System.getenv(Invocation.NESTED) != null) {
            getLog().warn(Invocation.NESTED_NOTE);
            return;
        }
        // Maven runs a goal from the command line in every module.
        boolean isForEveryModule = execution.getSource() == MojoExecution.Source.CLI;
        if (isForEveryModule && !hasGate(project) && session.getProjects().stream().anyMatch(this::hasGate)) {
            getLog().info("This module has no gate.");
            return;
        }
        requireReady();

        Invocation invocation = new Invocation(execution.getGoal(), args, project.getBasedir(), buildFolder());
        invocation.addWords(moreArgs);
        invocation.addDefault("--config", project.getBasedir().toPath().relativize(config.toPath()));
        invocation.addDefault("--jdk", jdk());
        if (!getLog().isInfoEnabled()) {
            invocation.beQuiet();
        }
        invocation.run(executable, "mvn package -DskipTests jitgate:record");
    }

    private static boolean isParent(MavenProject module) {
        return "pom".equals(module.getPackaging());
    }

    private boolean hasGate(MavenProject module) {
        Plugin plugin = module.getPlugin(execution.getPlugin().getKey());
        Xpp3Dom settings = plugin == null ? null : (Xpp3Dom) plugin.getConfiguration();
        boolean namesConfig = settings != null && settings.getChild("config") != null;
        return !isParent(module) && (namesConfig || new File(module.getBasedir(), CONFIG).exists());
    }

    // jitgate never builds the work tree, so it would pass whatever classes an earlier build left.
    private void requireReady() throws GateFailure {
        if (isParent(project)) {
            throw new GateFailure("jitgate cannot run in " + project.getArtifactId() + ", which has no classes"
                    + " and is built before its modules. Declare the plugin in the module with the benchmarks,"
                    + " and put " + CONFIG + " there or name it in <config>.");
        }
        if (!project.hasLifecyclePhase("test-compile")) {
            throw new GateFailure("Nothing has been compiled in this build, so the classes may be stale."
                    + " Run `mvn package -DskipTests jitgate:" + execution.getGoal() + "`.");
        }
    }

    private String jdk() {
        Toolchain toolchain = toolchains.getToolchainFromBuildContext("jdk", session);
        String java = toolchain == null ? null : toolchain.findTool("java");
        return java == null ? System.getProperty("java.home") : java;
    }
}
