package jitgate.gradle;

import java.io.File;
import java.io.IOException;
import javax.inject.Inject;
import jitgate.plugin.GateFailure;
import jitgate.plugin.Invocation;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.ProjectLayout;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.jvm.toolchain.JavaLauncher;

/** Runs a command of jitgate, and fails unless that exits with 0. */
@UntrackedTask(because = "The verdict also depends on git's revisions and on the machine")
public abstract class JitgateTask extends DefaultTask {
    /** One of record, check and explain. */
    @Internal
    public abstract Property<String> getCommand();

    /** The jitgate.yml to use. The baselines are kept beside it. */
    @Internal
    public abstract RegularFileProperty getConfig();

    /** Options and case names for jitgate. The property jitgate.args adds more. */
    @Internal
    public abstract ListProperty<String> getArgs();

    /** The JDK whose code is judged; by default the project's toolchain. */
    @Internal
    public abstract Property<JavaLauncher> getJavaLauncher();

    /** Given by Gradle. */
    @Inject
    protected abstract ProjectLayout getLayout();

    /** Given by Gradle. */
    @Inject
    protected abstract ProviderFactory getProviders();

    /** Runs the command. */
    @TaskAction
    public void run() throws IOException {
        try {
            runUnlessSkipped();
        } catch (GateFailure e) {
            // Gradle would put the name of any other class before the message.
            throw new GradleException(e.getMessage());
        }
    }

    private void runUnlessSkipped() throws IOException, GateFailure {
        // Read only now, so that a configuration cache cannot carry a skip into another build.
        if (Boolean.parseBoolean(setting("jitgate.skip", "false"))) {
            getLogger().warn("jitgate is not run, since jitgate.skip is set.");
            return;
        }
        if (getProviders().environmentVariable(Invocation.NESTED).isPresent()) {
            getLogger().warn(Invocation.NESTED_NOTE);
            return;
        }

        File project = getLayout().getProjectDirectory().getAsFile();
        File buildFolder = getLayout().getBuildDirectory().get().getAsFile();
        Invocation invocation = new Invocation(getCommand().get(), getArgs().get(), project, buildFolder);
        invocation.addWords(setting("jitgate.args", ""));
        invocation.addDefault("--config", project.toPath().relativize(getConfig().get().getAsFile().toPath()));
        invocation.addDefault("--jdk", getJavaLauncher().get().getExecutablePath());
        if (!getLogger().isLifecycleEnabled()) {
            invocation.beQuiet();
        }
        invocation.run(setting("jitgate.executable", null), "gradle jitgateRecord");
    }

    // Maven's spelling, -Djitgate.args, works too. Ignoring it would quietly run another check.
    private String setting(String name, String otherwise) {
        String value = getProviders().gradleProperty(name).orElse(getProviders().systemProperty(name)).getOrNull();
        return value == null ? otherwise : value;
    }
}
