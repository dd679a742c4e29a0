"""What `init` makes of a project's files. test_jmh has it pick among real benchmarks."""

import subprocess
import unittest

from shares import slow
from support import ADD, Scratch, jdk, program

APACHE = """\
/*
 * Licensed to the Apache Software Foundation (ASF) under one or more
 * contributor license agreements.
 *
 *      https://www.apache.org/licenses/LICENSE-2.0
 */
"""
BENCH = """\
package com.acme;

import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
public class SumBench {
    float[] a = new float[64];

    // @Benchmark public void retired() {}
    @Benchmark public float sum() {
        var species = jdk.incubator.vector.FloatVector.SPECIES_128;
        return jdk.incubator.vector.FloatVector.fromArray(species, a, 0).mul(3).lane(0);
    }
}
"""
DESCRIPTOR = "module com.acme { requires jdk.incubator.vector; }\n"
JMH = """\
<dependencies>
  <dependency><groupId>org.openjdk.jmh</groupId><artifactId>jmh-core</artifactId>
    <version>1.37</version><scope>test</scope></dependency>
  <dependency><groupId>org.openjdk.jmh</groupId><artifactId>jmh-generator-annprocess</artifactId>
    <version>1.37</version><scope>test</scope></dependency>
</dependencies>
"""
COMPILER = """\
<properties><maven.compiler.release>21</maven.compiler.release></properties>
<build><plugins><plugin>
  <artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version>
</plugin></plugins></build>
"""


def pom(name, body):
    ids = f"<groupId>com.acme</groupId><artifactId>{name}</artifactId><version>1</version>"
    return f"<project><modelVersion>4.0.0</modelVersion>{ids}\n{body}</project>\n"


class Init(Scratch):
    def setUp(self):
        super().setUp()
        self.use_jdk()

    def config(self):
        return (self.dir / "jitgate.yml").read_text()

    def write_modules(self, benchmarks=JMH + COMPILER):
        modules = "<modules><module>bench</module><module>web</module></modules>"
        self.write("pom.xml", pom("parent", f"<packaging>pom</packaging>{modules}"))
        self.write("web/pom.xml", "this module is not for the gate to build")
        self.write("bench/pom.xml", pom("bench", benchmarks))
        self.write("bench/src/main/java/module-info.java", DESCRIPTOR)
        self.write("bench/src/main/java/com/acme/Api.java", "package com.acme; class Api {}")
        self.write("bench/src/test/java/com/acme/SumBench.java", BENCH)

    def test_a_dry_run_shows_the_file_and_leaves_any_as_it_is(self):
        self.write("K.java", ADD)
        shown = self.run_jitgate("init", "--dry-run").stdout
        self.assertIn("That makes 1 case", shown)
        self.assertFalse((self.dir / "jitgate.yml").exists())
        self.run_jitgate("init")
        self.assertIn(self.config(), shown)
        self.write("jitgate.yml", "mine")
        self.run_jitgate("init", "--dry-run")
        self.refuses("init", "--budget", 60, saying=["already here"])
        self.assertEqual(self.config(), "mine")

    def test_bad_options_are_refused_and_nothing_is_written(self):
        self.refuses("init", "--budget", 60, saying=["no Java was found"])
        self.refuses("init", "--budget", "1m", saying=["--budget takes a whole number"])
        self.refuses("init", "Hash", saying=["'Hash' would filter JMH benchmarks"])
        self.write_modules()
        self.refuses("init", "--budget", 60, saying=["Build the project first: mvn -q package"])
        self.assertFalse((self.dir / "jitgate.yml").exists())

    def test_only_the_benchmarks_module_is_built_and_gets_the_flags_of_the_jdks_modules(self):
        opens = "<arg>--add-opens</arg>\n<arg>java.base/sun.nio.ch=com.acme</arg>"
        self.write_modules(f"{JMH}{opens}<!-- --enable-preview -->")
        self.assertIn("Its sources have 1 benchmark.", self.run_jitgate("init").stdout)
        config = self.config()
        self.assertIn("dependency:copy-dependencies -pl bench -am ", config)
        self.assertIn("--add-opens=java.base/sun.nio.ch=ALL-UNNAMED", config)
        self.assertIn("--add-modules=jdk.incubator.vector", config)
        self.assertNotIn("preview", config)

    def test_javac_is_told_to_run_the_processor_only_where_it_would_not(self):
        named = "<annotationProcessorPaths>jmh-generator-annprocess</annotationProcessorPaths>"
        for release, body, is_told in ((25, JMH, True), (21, JMH, False), (25, JMH + named, False)):
            self.write_modules(body)
            shown = self.run_jitgate("init", "--dry-run", "--jdk", jdk(release)).stdout
            self.assertEqual("-proc:full" in shown, is_told, shown)

    def test_benchmarks_that_the_build_does_not_make_are_named(self):
        self.write_modules()
        self.write("pom.xml", pom("parent", "<!-- <module>bench</module> -->"))
        self.assertIn("bench is no <module> of pom.xml", self.run_jitgate("init").stdout)
        self.assertNotIn("-pl", self.config())

    def test_the_sources_licence_header_is_copied_however_they_were_saved(self):
        self.write("pom.xml", pom("app", ""))
        expected = "agreements.\n#\n#      https://www.apache.org/licenses/LICENSE-2.0\n#\n\n"
        slashes = APACHE[3:-4].replace(" *", "//")
        for header in (APACHE, "\ufeff" + APACHE.replace("\n", "\r\n"), slashes):
            self.write("src/main/java/K.java", header + ADD)
            shown = self.run_jitgate("init", "--dry-run").stdout
            self.assertIn("\n#\n# Licensed to the Apache", shown)
            self.assertIn(expected, shown)
            self.assertNotIn("baseline_header", shown)
        self.write("src/main/java/K.java", "/** Adds arrays. */\n" + ADD)
        self.assertNotIn("Adds arrays", self.run_jitgate("init", "--dry-run").stdout)

    @slow
    def test_under_rat_each_baseline_has_the_header_once(self):
        self.write("pom.xml", pom("app", "apache-rat-plugin"))
        self.write("src/main/java/K.java", APACHE + ADD)
        self.run_jitgate("init")
        top = self.config().split("cases:")[0]
        javac = [jdk() / "bin/javac", "-d", "classes", "src/main/java/K.java"]
        subprocess.run(javac, cwd=self.dir, check=True)
        # The second case stands for a build that runs the check while the others are recorded.
        build = "grep -q Apache-2.0 baselines/*/add.jit && java -cp classes K"
        cases = "cases:\n- {name: add, source: src/main/java/K.java}\n"
        cases += f'- {{name: build, command: "{build}", methods: ["K::kernel"]}}\n'
        self.write("jitgate.yml", top + cases)
        for _ in range(2):
            self.run_jitgate("record", "--jobs", 1)
            [baseline] = self.dir.glob("baselines/*/add.jit")
            lines = baseline.read_text().splitlines()
            self.assertEqual([i for i, line in enumerate(lines) if "Apache-2.0" in line], [1])
            baseline.write_text("\n".join([lines[0], *lines[2:], ""]))  # as from before the key

    @slow
    def test_a_budget_leaves_out_a_program_that_fails_and_says_why(self):
        self.write("K.java", ADD)
        throws = 'throw new IllegalStateException("out of coffee");'
        self.write(
            "Bad.java", f"class Bad {{ public static void main(String[] a) {{ {throws} }} }}"
        )
        self.run_jitgate("init")
        said = self.run_jitgate("init", "--budget", 600, "--timeout", 300).stdout
        self.assertRegex(said, r"Kept 1,(?s:.*)K::kernel(?s:.*)1 failed:\n +Bad: .*out of coffee")
        self.assertIn("1 baseline written", self.run_jitgate("record").stdout)

    @slow
    def test_a_named_module_is_built_and_gated_on_a_jdk_that_runs_no_processor_unasked(self):
        self.use_jdk(25)
        self.write_modules()
        self.write("web/pom.xml", pom("web", "<packaging>pom</packaging>"))
        env = {**self.env, "TMPDIR": str(self.dir.parent)}
        quietly = {"cwd": self.dir, "env": env, "check": True, "capture_output": True}
        plain = [program("mvn"), "-B", "-q", "test-compile", "dependency:copy-dependencies"]
        subprocess.run(plain, **quietly)
        said = self.run_jitgate("init").stdout
        self.assertIn("annotation processor has not run", said)

        build = said.split("Build the project: ")[1].splitlines()[0]
        subprocess.run(f"rm -r bench/target && {build}", shell=True, **quietly)
        self.assertIn("1 baseline written", self.run_jitgate("record").stdout)


if __name__ == "__main__":
    unittest.main()
