"""Real Gradle, Kotlin and Scala. They are slow to fetch and to start, so each has a share."""

import shutil
import subprocess

from shares import only_with
from support import CACHE, ROOT, Scratch, findings, jdk, missing, program, rules
from test_commands import APP, TEST, names

GRADLE = CACHE / "jitgate-gradle" / "bin"  # filled by ./dev
POM = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.acme</groupId><artifactId>tools</artifactId><version>1.0</version>
  <dependencies>{}</dependencies>
</project>
"""
DEPENDENCY = (
    "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"
)

GRADLE_TESTS = """\
plugins { id 'java' }
dependencies { testImplementation fileTree('lib') }
test { systemProperty 'acme.fork', 'yes' }
"""
GRADLE_BENCHMARKS = """\
buildscript { dependencies { classpath fileTree('lib') } }
apply plugin: 'java'
apply plugin: 'me.champeau.jmh'
version = '1.0'
repositories { mavenLocal() }
jmh { jmhVersion = '1.37' }
"""

KOTLIN = """\
package com.acme

fun raise(a: IntArray) {
    for (i in 1 until a.size) {
        a[i] = a[i] + 3
    }
}

fun main() {
    val a = IntArray(256)
    repeat(20000) { raise(a) }
}
"""
SCALA = """\
package com.acme

object Codec {
  def raise(a: Array[Int]): Unit = {
    var i = 1
    while (i < a.length) {
      a(i) = a(i) + 3
      i += 1
    }
  }

  def main(args: Array[String]): Unit = {
    val a = new Array[Int](256)
    for (_ <- 0 until 20000) raise(a)
  }
}
"""


class Toolchain(Scratch):
    def fetch(self, *coordinates):
        """Puts the artifacts, and what they need, into lib/ and Maven's local repository."""
        dependencies = "".join(DEPENDENCY.format(*one.split(":")) for one in coordinates)
        pom = self.write("../tools/pom.xml", POM.format(dependencies))
        goal = ["dependency:copy-dependencies", f"-DoutputDirectory={self.dir / 'lib'}"]
        subprocess.run([program("mvn"), "-B", "-q", "-f", pom, *goal], check=True)

    def build(self, *command):
        options = {"cwd": self.dir, "env": self.env, "text": True, "capture_output": True}
        done = subprocess.run(command, check=False, **options)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)


class Gradle(Toolchain):
    def setUp(self):
        super().setUp()
        if not (GRADLE / "gradle").exists():
            missing("Gradle")
        self.use_jdk(17)
        self.env["PATH"] = f"{GRADLE}:{self.env['PATH']}"
        self.env["GRADLE_USER_HOME"] = str(self.dir.parent / "gradle")
        self.write("../gradle/gradle.properties", "org.gradle.daemon=false\n")
        self.write("settings.gradle", "rootProject.name = 'signal'\n")

    @only_with("gradle-tests")
    def test_init_gates_the_tests_in_their_worker(self):
        self.fetch("junit:junit:4.13.2")
        self.write("build.gradle", GRADLE_TESTS)
        self.write("src/main/java/com/acme/App.java", APP)
        self.write("src/test/java/com/acme/AppTest.java", TEST)
        self.build("gradle", "-q", "test")  # so the tests are up to date, and must be run again
        self.assertIn("a Gradle project's tests", self.run_jitgate("init").stdout)
        self.assertIn("com.acme.App::add", names(self.report("explain", "--case", "tests")))

    @only_with("gradle-jmh")
    def test_init_gates_the_jar_of_the_jmh_plugin(self):
        self.fetch(
            "me.champeau.jmh:jmh-gradle-plugin:0.7.2",
            "org.openjdk.jmh:jmh-generator-bytecode:1.37",
        )
        self.write("build.gradle", GRADLE_BENCHMARKS)
        corpus = ROOT / "corpus/jmh/src/main/java/com/acme"
        shutil.copytree(corpus / "signal", self.dir / "src/main/java/com/acme/signal")
        shutil.copytree(corpus / "bench", self.dir / "src/jmh/java/com/acme/bench")
        self.assertIn("Build the project: gradle -q jmhJar", self.run_jitgate("init").stdout)
        self.build("gradle", "-q", "jmhJar")
        self.assertIn("5 baselines written", self.run_jitgate("record").stdout)
        report = self.report("check")
        self.assertEqual({method["status"] for method in report["methods"]}, {"identical"})
        expected = {"com.acme.signal.Offset::apply", "com.acme.bench.ForkFlagBench::invert"}
        self.assertLessEqual(expected, names(report))


class Languages(Toolchain):
    def assert_gated(self, file, versions, compiler, main, method):
        """The second version's loop carries a value from one pass to the next."""
        java = [jdk(21) / "bin" / "java", "-XX:TieredStopAtLevel=1", "-cp", "lib/*"]
        workload = ["--jdk", jdk(21), "-m", method, "--", "java", "-cp", "classes:lib/*", main]
        (self.dir / "classes").mkdir()
        for side, source in zip(("old", "new"), versions):
            self.build(*java, *compiler, "-d", "classes", self.write(file, source))
            self.run_jitgate("capture", "-o", side, *workload)
        report = self.report("diff", "old", "new", exit=1)
        self.assertEqual(names(report), {f"com.acme.{method}"})
        self.assertIn("lost-vectorization", rules(report))
        self.assertEqual({finding["file"] for finding in findings(report)}, {file})

    @only_with("kotlin")
    def test_a_kotlin_function_is_gated(self):
        self.fetch("org.jetbrains.kotlin:kotlin-compiler-embeddable:1.9.24")
        compiler = ["org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-no-stdlib", "-no-reflect"]
        self.assert_gated(
            "src/main/kotlin/com/acme/Codec.kt",
            (KOTLIN, KOTLIN.replace("a[i] + 3", "a[i - 1] * a[i] + 3")),
            [*compiler, "-cp", "lib/kotlin-stdlib-1.9.24.jar"],
            "com.acme.CodecKt",
            "CodecKt::raise",
        )

    @only_with("scala")
    def test_a_scala_objects_method_is_gated(self):
        self.fetch("org.scala-lang:scala-compiler:2.13.14")
        self.assert_gated(
            "src/main/scala/com/acme/Codec.scala",
            (SCALA, SCALA.replace("a(i) + 3", "a(i - 1) * a(i) + 3")),
            ["scala.tools.nsc.Main", "-usejavacp"],
            "com.acme.Codec",
            "Codec$::raise",
        )
