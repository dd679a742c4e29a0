"""Any command as the workload: every JVM that it starts is captured."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from shares import slow
from support import Scratch, jdk, program

APP = """\
package com.acme;

import java.util.function.IntUnaryOperator;

public class App {
    public static void add(int[] a) {
        for (int i = 0; i < a.length; i++) a[i] += 3;
    }

    static void shift(int[] a) {
        for (int i = 0; i < a.length; i++) a[i] >>= 1;
    }

    static int rare(int x) {
        return x % 2 == 0 ? x / 2 : x * 3 + 1;
    }

    static void map(int[] a, IntUnaryOperator f) {
        for (int i = 0; i < a.length; i++) a[i] = f.applyAsInt(a[i]);
    }

    static void require(boolean holds) {
        if (!holds) throw new IllegalStateException("the set-up was lost");
    }

    public static void main(String[] args) throws Exception {
        String mode = args[0];
        if (mode.equals("property")) require("a b".equals(System.getProperty("acme.words")));
        if (mode.equals("place")) {
            require(new java.io.File("marker").exists() && "a b".equals(System.getenv("WORDS")));
        }
        if (mode.equals("hang")) Thread.sleep(Long.MAX_VALUE);
        // Another lambda first changes the number in the name of the next one's class.
        if (args.length > 1) ((Runnable) () -> {}).run();
        int[] a = new int[256];
        for (int round = 0; round < 100; round++) a[0] = rare(a[0]);
        for (int round = 0; round < 20000; round++) {
            if (mode.equals("shift")) shift(a);
            else if (mode.equals("lambda")) map(a, x -> x * 3);
            else add(a);
        }
    }
}
"""

POM = """\
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.acme</groupId><artifactId>app</artifactId><version>1.0</version>
  <properties>
    <maven.compiler.source>8</maven.compiler.source>
    <maven.compiler.target>8</maven.compiler.target>
    <argLine>-Dacme.fork=yes</argLine>
  </properties>
  <dependencies>
    <dependency>
      <groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
"""

TEST = """\
package com.acme;

public class AppTest {
    @org.junit.Test
    public void adds() {
        org.junit.Assert.assertEquals("yes", System.getProperty("acme.fork"));
        int[] a = new int[256];
        for (int round = 0; round < 20000; round++) App.add(a);
    }
}
"""

JAR = None  # built once
RUN = ["java", "-jar", "my app.jar"]
ADD = ["--method", "App::add"]


def setUpModule():
    global JAR
    top = Path(tempfile.mkdtemp(prefix="e2e-commands-"))
    unittest.addModuleCleanup(shutil.rmtree, top)
    JAR, tools = top / "my app.jar", jdk(8) / "bin"
    (top / "App.java").write_text(APP)
    subprocess.run([tools / "javac", "-d", ".", "App.java"], cwd=top, check=True)
    subprocess.run([tools / "jar", "cfe", JAR, "com.acme.App", "com"], cwd=top, check=True)


def names(report):
    return {method["method"].split("(")[0] for method in report["methods"]}


class Commands(Scratch):
    def setUp(self):
        super().setUp()
        shutil.copy(JAR, self.dir)
        self.on_21 = ["--jdk", jdk(21)]

    @slow
    def test_a_jar_keeps_the_users_options_on_every_release(self):
        self.env["JAVA_TOOL_OPTIONS"] = '-Dacme.words="a b"'
        for version in (8, 11, 17, 21, 25):
            with self.subTest(version):
                report = self.report("explain", "--jdk", jdk(version), *ADD, "--", *RUN, "property")
                self.assertEqual(names(report), {"com.acme.App::add"})
                self.assertTrue(any(loop["vector_bits"] for loop in report["methods"][0]["loops"]))

    def test_with_no_pattern_the_applications_methods_are_chosen(self):
        for version in (8, 21):
            with self.subTest(version):
                report = self.report("explain", "--jdk", jdk(version), "--", *RUN, "add")
                self.assertEqual(names(report), {"com.acme.App::add"})

    def test_both_jvms_of_a_script_are_captured(self):
        script = "#!/bin/sh\njava -jar 'my app.jar' add &\njava -jar 'my app.jar' shift\nwait\n"
        self.write("run both.sh", script).chmod(0o755)
        chosen = [*ADD, "--method", "App::shift"]
        report = self.report("explain", *self.on_21, *chosen, "--", "./run both.sh")
        self.assertEqual(names(report), {"com.acme.App::add", "com.acme.App::shift"})

    @slow
    def test_a_method_that_runs_seldom_has_its_thresholds_lowered(self):
        for version in (8, 11, 21):
            with self.subTest(version):
                rare = ["--jdk", jdk(version), "--method", "App::rare"]
                done = self.run_jitgate("explain", *rare, "--", *RUN, "add")
                self.assertIn("thresholds were lowered", done.stdout)

    @slow
    def test_lambdas_keep_their_names_between_runs(self):
        for version in (8, 11, 21):
            with self.subTest(version):
                capture = ["capture", "--jdk", jdk(version), "--method", "App::map", "-o"]
                self.run_jitgate(*capture, "a.jit", "--", *RUN, "lambda")
                self.run_jitgate(*capture, "b.jit", "--", *RUN, "lambda", "renumbered")
                report = self.report("diff", "a.jit", "b.jit")
                self.assertEqual([method["status"] for method in report["methods"]], ["identical"])
                self.assertIn("App$$Lambda::applyAsInt", (self.dir / "b.jit").read_text())

    def test_a_case_has_its_own_folder_environment_and_time_limit(self):
        self.write("work dir/marker", "")
        self.write(
            "jitgate.yml",
            """\
cases:
  - name: placed
    command: java -jar "../my app.jar" place
    dir: work dir
    env: {WORDS: a b}
    methods: ["App::add"]
  - name: hanging
    command: [java, -jar, my app.jar, hang]
    timeout: 1
""",
        )
        self.run_jitgate("record", *self.on_21, "placed")
        self.run_jitgate("check", *self.on_21, "placed")
        self.refuses("record", *self.on_21, "hanging", saying=["time limit of 1 s"])

    def test_a_command_that_gives_no_code_is_refused(self):
        explain = ["explain", *self.on_21]
        self.refuses(*explain, "--", "true", saying=["started no JVM"])
        self.refuses(*explain, "--", *RUN, "property", saying=["the set-up was lost"])
        self.refuses(*explain, "--method", "App::ad", "--", *RUN, "add", saying=["'App::ad'"])
        other = [jdk(17) / "bin" / "java", *RUN[1:], "add"]
        self.refuses(*explain, *ADD, "--", *other, saying=["ran on JDK 17"])

    @slow
    def test_init_gates_a_maven_projects_tests_in_their_surefire_fork(self):
        self.write("pom.xml", POM)
        self.write("src/main/java/com/acme/App.java", APP)
        self.write("src/test/java/com/acme/AppTest.java", TEST)
        # Whatever Maven downloads, it does so here and not in a JVM that logs its compilations.
        build = [program("mvn"), "-B", "-q", "test"]
        subprocess.run(build, cwd=self.dir, check=True, stdout=subprocess.DEVNULL)
        self.assertIn("a Maven project's tests", self.run_jitgate("init").stdout)
        self.assertIn("com.acme.App::add", names(self.report("explain", "--case", "tests")))

    @slow
    def test_a_budget_keeps_the_test_class_when_the_whole_suite_cannot_run(self):
        self.write("pom.xml", POM)
        self.write("src/main/java/com/acme/App.java", APP)
        self.write("src/test/java/com/acme/AppTest.java", TEST)
        build = [program("mvn"), "-B", "-q", "test"]
        subprocess.run(build, cwd=self.dir, check=True, stdout=subprocess.DEVNULL)
        failing = "public class RedTest { @org.junit.Test public void t() { throw new Error(); } }"
        self.write("src/test/java/RedTest.java", failing)
        subprocess.run([*build, "-DskipTests"], cwd=self.dir, check=True, stdout=subprocess.DEVNULL)
        said = self.run_jitgate("init", "--budget", 900).stdout
        self.assertRegex(said, r"(?s)Kept 1,.*com.acme.AppTest .*App::.*failed:\n +tests: ")
        self.assertIn("-Dtest=com.acme.AppTest", (self.dir / "jitgate.yml").read_text())

    def test_init_makes_gradle_run_its_tests_every_time(self):
        self.write("build.gradle.kts", "plugins { java }\n")
        self.write("src/main/java/com/acme/App.java", APP)
        wrapper = '#!/bin/sh\necho "$@" > arguments\nexec java -jar "my app.jar" add\n'
        self.write("gradlew", wrapper).chmod(0o755)
        self.assertIn("a Gradle project's tests", self.run_jitgate("init").stdout)
        report = self.report("explain", *self.on_21, "--case", "tests")
        self.assertEqual(names(report), {"com.acme.App::add"})
        arguments = set((self.dir / "arguments").read_text().split())
        self.assertLessEqual({"--no-daemon", "cleanTest", "test"}, arguments)


if __name__ == "__main__":
    unittest.main()
