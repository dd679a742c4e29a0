"""A JDK whose javac has done its work in advance.

Starting javac is most of the cost of capturing a small source file. For suites with hundreds of
those, one JVM runs the JDK's own compiler on each file in turn, and a stand-in for javac hands out
the results. A file that needs further flags goes to the real javac.
"""

import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import jdk

COMPILE_EACH = """\
import java.io.*;
import javax.tools.ToolProvider;

public class CompileEach {
    public static void main(String[] args) {
        for (int i = 1; i < args.length; i++) {
            File unfinished = new File(args[0] + args[i] + ".part");
            unfinished.mkdirs();
            int status = ToolProvider.getSystemJavaCompiler().run(
                null, null, new ByteArrayOutputStream(), "-proc:none", "-encoding", "UTF-8",
                "-d", unfinished.getPath(), "-cp", new File(args[i]).getParent(), args[i]);
            if (status == 0) unfinished.renameTo(new File(args[0] + args[i]));
        }
    }
}
"""
JAVAC = """\
#!/bin/sh
for word; do
    [ "$previous" = -d ] && out=$word
    case $word in *.java) classes={classes}$(realpath "$word") ;; esac
    previous=$word
done
[ -d "$classes" ] && exec cp -R "$classes/." "$out"
exec {tools}/javac "$@"
"""
JAVA = '#!/bin/sh\nexec {tools}/java "$@"\n'
QUICK_START = "-XX:TieredStopAtLevel=1"


def precompiled_jdk(version, sources):
    """The folder of a JDK, for as long as the module's tests run. The sources are absolute."""
    tools, home = jdk(version) / "bin", Path(tempfile.mkdtemp(prefix="e2e-jdk-"))
    unittest.addModuleCleanup(shutil.rmtree, home)
    classes = home / "classes"
    (home / "bin").mkdir()
    (home / "release").write_text(f'JAVA_VERSION="{version}"\n')
    for name, script in ("java", JAVA), ("javac", JAVAC):
        path = home / "bin" / name
        path.write_text(
            script.format(tools=shlex.quote(str(tools)), classes=shlex.quote(str(classes)))
        )
        path.chmod(0o755)
    (home / "CompileEach.java").write_text(COMPILE_EACH)
    for command in (
        [tools / "javac", f"-J{QUICK_START}", "CompileEach.java"],
        [tools / "java", QUICK_START, "-cp", ".", "CompileEach", classes, *sources],
    ):
        subprocess.run(command, cwd=home, check=True)
    return home
