package jitgate.maven;

import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Runs the cases of jitgate.yml, and writes their baselines. */
@Mojo(name = "record", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
public final class RecordMojo extends ProgramMojo {
}
