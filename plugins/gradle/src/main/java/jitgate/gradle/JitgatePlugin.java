package jitgate.gradle;

import java.util.Locale;
import java.util.concurrent.Callable;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.component.ProjectComponentIdentifier;
import org.gradle.api.attributes.Category;
import org.gradle.api.attributes.VerificationType;
import org.gradle.api.file.FileCollection;
import org.gradle.api.model.ObjectFactory;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.plugins.JavaPluginExtension;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.jvm.toolchain.JavaToolchainService;
import org.gradle.language.base.plugins.LifecycleBasePlugin;

/** Adds jitgateRecord, jitgateExplain and jitgateCheck, on which {@code check} then depends. */
public final class JitgatePlugin implements Plugin<Project> {
    @Override
    public void apply(Project project) {
        project.getPluginManager().apply(JavaPlugin.class);
        TaskContainer tasks = project.getTasks();
        TaskProvider<ClasspathTask> paths = tasks.register("jitgateClasspath", ClasspathTask.class, task -> {
            task.setDescription("Builds the benchmarks, and lists their class path for jitgate.");
            task.getBuildFolder().convention(project.getLayout().getBuildDirectory());
            // Asked for late, since the build script may add its source set after this plugin.
            task.getClasspath().from((Callable<Object>) () -> classpath(project));
            task.getSourceRoots().from((Callable<Object>) () -> sourceRoots(project));
        });

        JavaToolchainService toolchains = project.getExtensions().getByType(JavaToolchainService.class);
        JavaPluginExtension java = project.getExtensions().getByType(JavaPluginExtension.class);
        tasks.withType(JitgateTask.class).configureEach(task -> {
            task.setGroup(LifecycleBasePlugin.VERIFICATION_GROUP);
            task.dependsOn(paths);
            task.getConfig().convention(project.getLayout().getProjectDirectory().file("jitgate.yml"));
            task.getJavaLauncher().convention(toolchains.launcherFor(java.getToolchain()));
        });

        TaskProvider<JitgateTask> record = register(project, "Record", "Writes jitgate's baselines.");
        TaskProvider<JitgateTask> check = register(project, "Check", "Fails if the JIT's code got worse.");
        register(project, "Explain", "Says what the JIT did, and why.");
        check.configure(task -> task.mustRunAfter(record));
        tasks.named(LifecycleBasePlugin.CHECK_TASK_NAME, task -> task.dependsOn(check));
    }

    private static TaskProvider<JitgateTask> register(Project project, String command, String description) {
        return project.getTasks().register("jitgate" + command, JitgateTask.class, task -> {
            task.setDescription(description);
            task.getCommand().convention(command.toLowerCase(Locale.ROOT));
        });
    }

    private static SourceSet benchmarks(Project project) {
        SourceSetContainer sets = project.getExtensions().getByType(SourceSetContainer.class);
        return sets.getByName(sets.getNames().contains("jmh") ? "jmh" : SourceSet.TEST_SOURCE_SET_NAME);
    }

    // The JMH plugin generates its harness outside any source set. Its jar would have all of it, but
    // is slow to make, hides the classes of multi-release jars, and breaks the configuration cache.
    private static FileCollection classpath(Project project) {
        FileCollection runtime = benchmarks(project).getRuntimeClasspath();
        if (!project.getPluginManager().hasPlugin("me.champeau.jmh")) {
            return runtime;
        }
        TaskContainer tasks = project.getTasks();
        return project.files(
                tasks.named("jmhCompileGeneratedClasses", JavaCompile.class)
                        .flatMap(JavaCompile::getDestinationDirectory),
                tasks.named("jmhRunBytecodeGenerator").map(task -> task.property("generatedResourcesDir")),
                runtime);
    }

    private static FileCollection sourceRoots(Project project) {
        SourceSet main = project.getExtensions().getByType(SourceSetContainer.class).getByName("main");
        SourceSet benchmarks = benchmarks(project);
        return project.files(
                main.getAllSource().getSourceDirectories(),
                benchmarks.getAllSource().getSourceDirectories(),
                sourcesOfOtherProjects(project, main),
                sourcesOfOtherProjects(project, benchmarks));
    }

    // Each Java project offers its source folders as a variant, so none has to be looked into.
    private static FileCollection sourcesOfOtherProjects(Project project, SourceSet set) {
        ObjectFactory objects = project.getObjects();
        Configuration runtime = project.getConfigurations().getByName(set.getRuntimeClasspathConfigurationName());
        return runtime.getIncoming().artifactView(view -> {
            view.withVariantReselection();
            view.lenient(true);
            view.componentFilter(ProjectComponentIdentifier.class::isInstance);
            view.getAttributes()
                    .attribute(Category.CATEGORY_ATTRIBUTE, objects.named(Category.class, Category.VERIFICATION))
                    .attribute(VerificationType.VERIFICATION_TYPE_ATTRIBUTE,
                            objects.named(VerificationType.class, VerificationType.MAIN_SOURCES));
        }).getFiles();
    }
}
