"""Real JMH benchmarks, built by Maven from corpus/jmh."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from shares import slow
from support import ROOT, Scratch, findings, jdk, processes_naming, program, rules

JAR = "target/benchmarks.jar"
LARGE = "signal/com.acme.bench.PipelineBench.run/size=10000000"
OFFSET = "src/main/java/com/acme/signal/Offset.java"
PIPELINE = {
    "com.acme.bench.PipelineBench::run",
    "com.acme.signal.Halve::apply",
    "com.acme.signal.Offset::apply",
    "com.acme.signal.Truncate::apply",
}

# What the corpus cannot hold, since every benchmark there has to pass on every JDK.
ODD = """\
package odd;

import java.util.*;
import org.openjdk.jmh.annotations.*;

public class Odd {
    static void bump(int[] a) {
        for (int i = 0; i < a.length; i++) a[i] += 3;
    }

    public static class Throws {
        @Benchmark public void go() { throw new IllegalStateException("out of coffee"); }
    }

    @State(Scope.Thread)
    public abstract static class Base {
        int[] a = new int[512];
        @Benchmark public void inherited() { bump(a); }
    }

    public static class Child extends Base {}

    @State(Scope.Thread)
    @Fork(jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
    public static class Modules {
        int x = 3;
        @Setup public void load() throws Exception {
            Class.forName("jdk.incubator.vector.IntVector");
        }
        @Benchmark public int scale() { return x * 31 + 7; }
    }

    @State(Scope.Group)
    public static class Grouped {
        int x;
        @Benchmark @Group("pair") public void write() { x += 3; }
        @Benchmark @Group("pair") public int read() { return x * 31; }
    }

    @State(Scope.Thread)
    public static class Shapes {
        int x = 3;
        List<int[]> rows = Arrays.asList(new int[2000000], new int[2000000]);
        @Benchmark public int getter() { return x; }
        @Benchmark public void callback() {
            rows.forEach(row -> { for (int i = 0; i < row.length; i++) row[i] += 3; });
        }
    }

    @State(Scope.Thread)
    public static class Streams {
        static final boolean LEAKS = Boolean.getBoolean("leaks");
        static Object sink;
        int[] a = new int[1000];
        @Benchmark public int sum() {
            return Arrays.stream(a).map(x -> { if (LEAKS) sink = new int[1]; return x * 3; }).sum();
        }
    }

    @State(Scope.Thread)
    public static class Texts {
        @Param({"Hello, world", "one\\ntwo", "Größe 😀", "", "\\0"}) String text;
        @Setup public void tell() throws Exception {
            String hex = "";
            for (byte b : text.getBytes("UTF-8")) hex += String.format("%02x", b);
            new java.io.File("ran-" + hex).createNewFile();
        }
        @Benchmark public int hash() { return text.length() * 31; }
    }

    @State(Scope.Thread)
    public static class Consumes {
        int x = 3;
        static int twice(int x) { return x * 2; }
        @Benchmark public void go(org.openjdk.jmh.infra.Blackhole hole) { hole.consume(twice(x)); }
    }

    public static class Excluded {
        @Benchmark @CompilerControl(CompilerControl.Mode.EXCLUDE)
        public long never() { return System.nanoTime(); }
    }
}
"""

MOVED = """\
package com.acme.signal;

public final class Offset implements Filter {
    @Override
    public void apply(int[] in, int[] out) {
        raise(in, out);
    }

    private static void raise(int[] in, int[] out) {
        for (int i = 0; i < in.length; i++) {
            out[i] = in[i] + 128;
        }
    }
}
"""
VECTORIZED, CARRIED = "in[i] + 128;", "in[i] + out[i >> 1];"

BUILT = None  # the project, built once


def setUpModule():
    global BUILT
    top = Path(tempfile.mkdtemp(prefix="e2e-jmh-"))
    unittest.addModuleCleanup(shutil.rmtree, top)
    BUILT = top / "project"
    shutil.copytree(ROOT / "corpus" / "jmh", BUILT, ignore=shutil.ignore_patterns("target"))
    (BUILT / "src/main/java/odd").mkdir()
    (BUILT / "src/main/java/odd/Odd.java").write_text(ODD, encoding="utf-8")
    subprocess.run([program("mvn"), "-B", "-q", "package"], cwd=BUILT, check=True)


def names(report):
    return {method["method"].split("(")[0] for method in report["methods"]}


class Jmh(Scratch):
    def setUp(self):
        super().setUp()
        shutil.copytree(BUILT, self.dir, dirs_exist_ok=True)
        self.on_21 = ["--jdk", jdk(21)]

    def tearDown(self):
        self.assertEqual(processes_naming(self.dir), [])
        super().tearDown()

    def configure(self, *lines, classpath=JAR):
        keys = "".join(f"    {line}\n" for line in lines)
        build = "build: mvn -q package -DskipTests\n"
        self.write("jitgate.yml", f"{build}cases:\n  - name: signal\n    jmh: {classpath}\n{keys}")

    def capture(self, *args, version=21):
        """What was captured, and the notes about the run."""
        workload = ["--jdk", jdk(version), "--jmh", JAR, *args]
        notes = self.run_jitgate("capture", "-q", "-o", "run.jit", *workload).stderr
        return self.report("explain", "run.jit"), notes

    def patch_offset(self, source):
        """Compiles one class into a folder that precedes the jar, which is quicker than Maven."""
        (self.dir / "patch").mkdir(exist_ok=True)
        javac = [jdk(21) / "bin" / "javac", "-proc:none", "-cp", JAR, "-d", "patch"]
        subprocess.run([*javac, self.write(OFFSET, source)], cwd=self.dir, check=True)

    @slow
    def test_a_benchmark_is_timed_on_two_jdks(self):
        # So wide a threshold is settled by the first pairs, however busy the machine is.
        self.configure("include: ForkFlagBench", "thresholds: {slower: 900}")
        sides = ["--jdk", jdk(17), *self.on_21]
        timing = self.report("diff", "--measure", "--case", "signal", *sides)["runs"][0]["timing"]
        self.assertIn(timing["result"], ("same", "faster"))
        self.assertTrue(0 < timing["low"] < timing["ratio"] < timing["high"], timing)

    @slow
    def test_samples_fall_in_the_benchmarks_own_code_and_not_in_jmhs_copy_of_it(self):
        report = self.report("explain", "--measure", *self.on_21, "--jmh", JAR, "ForkFlagBench")
        hottest = report["methods"][0]
        self.assertIn("ForkFlagBench::invert", hottest["method"])
        self.assertGreater(hottest["heat"], 60)

    def test_the_corpus_is_recorded_and_then_passes(self):
        self.configure("include: com.acme")
        recorded = self.run_jitgate("record", *self.on_21).stdout
        self.assertIn("5 baselines written", recorded)
        report = self.report("check", *self.on_21)
        self.assertEqual([m["method"] for m in report["methods"] if m["status"] != "identical"], [])
        others = {
            "com.acme.bench.ControlBench::boost",
            "com.acme.bench.ControlBench::add",
            "com.acme.bench.ForkFlagBench::invert",
            "com.acme.bench.SumAndDiffBench::butterfly",
            "com.acme.bench.SumAndDiffBench::kernel",
        }
        self.assertEqual(names(report), PIPELINE | others)
        lowered = [run["case"] for run in report["runs"] if "lowered" in str(run["notes"])]
        self.assertEqual(lowered, [LARGE])
        (shared,) = self.dir.glob("baselines/*/signal/*PipelineBench.run~params.jit")
        self.assertEqual(names(self.report("explain", shared)), PIPELINE)
        hinted = next(self.dir.glob("baselines/*/signal/*ControlBench.boost.jit"))
        self.assertIn("add() not inlined", self.run_jitgate("explain", hinted).stdout)

    @slow
    def test_ten_million_elements_reach_c2_on_other_releases(self):
        for version in (8, 11, 25):
            with self.subTest(version):
                report, notes = self.capture("Pipe", "--param", "size=10000000", version=version)
                self.assertEqual(names(report), PIPELINE)
                self.assertFalse(any(method["osr"] for method in report["methods"]))
                self.assertIn("thresholds were lowered", notes)
                for method in report["methods"][1:]:
                    self.assertTrue(any(loop["vector_bits"] for loop in method["loops"]), method)

    @slow
    def test_a_regression_in_an_update_release_is_flagged(self):
        jdks = ["--jdk", jdk("21.0.4"), "--jdk", jdk("21.0.5")]
        report = self.report("diff", *jdks, "--jmh", JAR, "SumAndDiff", exit=1)
        self.assertEqual(rules(report), ["lost-vectorization"])
        self.assertTrue(findings(report)[0]["file"].endswith("bench/SumAndDiffBench.java"))

    @slow
    def test_a_loop_is_followed_into_a_callee(self):
        # The helper is kept from being inlined, so the loop does move to another body.
        self.configure(
            "include: Pipeline",
            "params: {size: 1024}",
            'jvm_args: ["-XX:CompileCommand=dontinline,*Offset.raise"]',
            classpath=f"patch:{JAR}",
        )
        self.run_jitgate("capture", "-o", "old.jit", *self.on_21, "--case", "signal")
        for source, is_worse in (MOVED, False), (MOVED.replace(VECTORIZED, CARRIED), True):
            self.patch_offset(source)
            self.run_jitgate("capture", "-o", "new.jit", *self.on_21, "--case", "signal")
            report = self.report("diff", "old.jit", "new.jit", exit=int(is_worse))
            self.assertIn("com.acme.signal.Offset::raise", names(report))
            self.assertEqual("lost-vectorization" in rules(report), is_worse)

    @slow
    def test_against_builds_a_commit_and_leaves_the_repository_alone(self):
        self.configure("include: Pipeline", "params: {size: 1024}", classpath=f"patch:{JAR}")
        self.write(".gitignore", "target/\npatch/\n")
        self.commit()
        self.patch_offset((self.dir / OFFSET).read_text().replace(VECTORIZED, CARRIED))
        self.write("staged.txt", "staged\n")
        self.git("add", "staged.txt")

        def state():
            files = (path for path in self.dir.rglob("*") if path.is_file())
            return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}

        before = state()
        report = self.report("check", *self.on_21, "--against", "HEAD", exit=1)
        self.assertIn("lost-vectorization", rules(report))
        self.assertEqual({finding["file"] for finding in findings(report)}, {OFFSET})
        self.assertTrue(state() == before)

    @slow
    def test_another_parameter_and_a_lost_benchmark_are_accounted_for(self):
        def configure(include, size):
            self.configure(
                f"include: {include}", f"params: {{size: {size}}}", classpath=f"patch:{JAR}"
            )

        configure("Pipeline|ForkFlag", 1024)
        self.write(".gitignore", "target/\npatch/\n")
        self.run_jitgate("record", *self.on_21)
        self.commit()
        configure("Pipeline", 2048)
        self.patch_offset((self.dir / OFFSET).read_text().replace(VECTORIZED, CARRIED))
        self.run_jitgate("record", *self.on_21)
        for option, code, severity in [("--base", 0, "accepted"), ("--against", 1, "regression")]:
            report = self.report("check", *self.on_21, option, "HEAD", exit=code)
            self.assertIn("lost-vectorization", rules(report, severity))
            gone = str(
                [c["message"] for c in report["caveats"] if c["kind"] == "no-longer-checked"]
            )
            self.assertIn("ForkFlagBench.invert", gone)
            self.assertIn("PipelineBench.run/size=1024", gone)

    @slow
    def test_inherited_grouped_and_modular_benchmarks_need_no_lowering(self):
        report, notes = self.capture("Child|Grouped|Modules")
        expected = {
            "odd.Odd$Base::inherited",
            "odd.Odd::bump",
            "odd.Odd$Grouped::read",
            "odd.Odd$Grouped::write",
            "odd.Odd$Modules::scale",
        }
        self.assertEqual(names(report), expected)
        self.assertNotIn("lowered", notes)

    @slow
    def test_a_getter_and_a_callback_from_the_jdk_are_captured(self):
        report, notes = self.capture("Shapes")
        shapes = {f"odd.Odd$Shapes::{name}" for name in ("getter", "callback", "lambda$callback$0")}
        self.assertEqual(names(report), shapes)
        self.assertIn("tiered compilation was switched off", notes)

    @slow
    def test_a_lambda_is_gated_in_the_streams_loop(self):
        self.configure("include: Streams")
        self.assertNotIn("unsteady", self.run_jitgate("record", *self.on_21).stdout)
        [baseline] = self.dir.glob("baselines/*/signal/*.jit")
        loop = "java.util.Spliterators$IntArraySpliterator::forEachRemaining"
        self.assertIn(loop, names(self.report("explain", baseline)))
        report = self.report("check", *self.on_21, "--jvm-arg", "-Dleaks=true", exit=1)
        self.assertIn("new-allocation", rules(report))
        self.assertIn("src/main/java/odd/Odd.java", {f["file"] for f in findings(report)})

    @slow
    def test_only_the_benchmark_that_loads_an_edited_class_runs_again(self):
        self.configure("include: 'PipelineBench|Consumes'", "params: {size: 1024}")
        options = [*self.on_21, "--cache", "cache"]
        self.run_jitgate("record", *options)
        self.write("new file", "")
        self.assertEqual(
            [run["reused"] for run in self.report("check", *options)["runs"]], [True] * 2
        )
        self.write(OFFSET, (self.dir / OFFSET).read_text().replace(VECTORIZED, CARRIED))
        subprocess.run([program("mvn"), "-B", "-q", "package"], cwd=self.dir, check=True)
        runs = self.report("check", *options, exit=1)["runs"]
        self.assertEqual(
            [run["case"] for run in runs if run["reused"]], ["signal/odd.Odd.Consumes.go"]
        )

    def texts_that_ran(self):
        return {bytes.fromhex(path.name[4:]).decode() for path in self.dir.glob("ran-*")}

    @slow
    def test_each_parameter_reaches_the_benchmark_as_it_was_written(self):
        self.env["LC_ALL"] = "C"
        self.configure("include: Texts")
        self.assertIn("5 baselines written", self.run_jitgate("record", *self.on_21).stdout)
        self.assertEqual(self.texts_that_ran(), {"Hello, world", "one\ntwo", "Größe 😀", "", "\0"})
        self.assertEqual(len(self.report("check", *self.on_21)["methods"]), 5)

    @slow
    def test_a_listed_parameter_may_hold_a_comma(self):
        self.env["LC_ALL"] = "C"
        self.configure("include: Texts", 'params: {text: ["ä, b\\nc"]}')
        self.run_jitgate("explain", *self.on_21)
        self.assertEqual(self.texts_that_ran(), {"ä, b\nc"})

    @slow
    def test_the_harness_takes_its_properties_and_a_file_of_compile_commands(self):
        self.write("commands", "dontinline odd/Odd$Consumes.twice\n")
        flags = "-Djmh.blackhole.mode=FULL_DONTINLINE", "-XX:CompileCommandFile=commands"
        self.capture("Consumes", *(f"--jvm-arg={flag}" for flag in flags))
        page = self.run_jitgate("explain", "run.jit").stdout
        self.assertIn("twice() not inlined", page)
        self.assertIn("consumeFull() not inlined", page)

    @slow
    def test_both_jdks_get_the_same_blackholes_or_the_report_says_so(self):
        def notes(*jdks, exit):
            sides = [f"--jdk={jdk(version)}" for version in jdks]
            return str(self.report("diff", *sides, "--jmh", JAR, "Consumes", exit=exit)["runs"])

        self.assertNotIn("blackhole", notes(11, 21, exit=0))
        self.assertIn("blackhole mode changed from compiler to full", notes(21, 11, exit=1))

    def test_a_benchmark_that_cannot_be_captured_says_why(self):
        self.configure("include: Throws|Excluded")
        saying = ["odd.Odd.Throws.go", "out of coffee", "@CompilerControl excludes it"]
        done = self.refuses("record", *self.on_21, saying=saying)
        self.assertNotIn("# JMH version", done.stderr)

    def test_a_wrong_filter_parameter_or_jar_is_refused(self):
        explain = ["explain", *self.on_21, "--jmh"]
        self.refuses(*explain, JAR, "Nothing", saying=["no benchmark that matches 'Nothing'"])
        self.refuses(*explain, JAR, "Pipeline", "--param", "sise=1", saying=["'sise'", "size"])
        self.refuses(*explain, "missing.jar", saying=["Build the benchmarks first"])
        self.refuses(*explain, "target/classes", saying=["JMH itself is not there"])

    def upgraded_jar(self):
        """The benchmarks' jar with a slower Offset, and a jar that holds only that class."""
        self.write("new/Offset.java", (self.dir / OFFSET).read_text().replace(VECTORIZED, CARRIED))
        javac = [jdk(8) / "bin/javac", "-proc:none", "-cp", JAR, "-d", "new", "new/Offset.java"]
        subprocess.run(javac, cwd=self.dir, check=True)
        shutil.copy(self.dir / JAR, self.dir / "new.jar")
        for mode, jar in (("uf", "new.jar"), ("cf", "signal-2.jar")):
            command = [jdk(8) / "bin/jar", mode, jar, "-C", "new", "com"]
            subprocess.run(command, cwd=self.dir, check=True)

    @slow
    def test_benchmarks_are_compared_on_two_jars_or_with_a_library_put_first(self):
        self.upgraded_jar()
        diff = ["diff", *self.on_21, "--no-measure", "Pipeline", "--param", "size=1024"]
        libraries = ["--classpath", "target/classes", "--classpath", "signal-2.jar"]
        for sides in (["--jmh", JAR, "--jmh", "new.jar"], ["--jmh", JAR, *libraries]):
            report = self.report(*diff, *sides, exit=1)
            self.assertIn("lost-vectorization", rules(report))
            # The project's Offset.java is not the text of the new jar's class.
            self.assertNotIn("in[i] + 128", str([f["source"] for f in findings(report)]))

    def test_init_finds_the_shaded_jar(self):
        (self.dir / "jitgate.yml").unlink()
        said = self.run_jitgate("init", *self.on_21, "--timeout", 300, "ForkFlag").stdout
        self.assertIn("Maven project with JMH", said)
        self.assertRegex(said, r"There is 1 case, of 1 benchmark. A check of all takes about \d+ ")
        config = (self.dir / "jitgate.yml").read_text()
        self.assertIn("build: mvn -q package -DskipTests", config)
        self.assertIn(f"jmh: {JAR}\n", config)

    @slow
    def test_a_budget_lists_the_cases_that_work_and_the_gate_runs_only_those(self):
        (self.dir / "jitgate.yml").unlink()
        budget = ["init", *self.on_21, "--budget", 600, "--timeout", 300, "Pipeline|Throws"]
        said = self.run_jitgate(*budget).stdout
        self.assertIn("There are 3 cases, of 2 benchmarks.", said)
        self.assertRegex(said, r"PipelineBench.run/size=1024 +[\d.]+ +[1-9]\d* +\w+::apply")
        self.assertRegex(said, r"1 failed:\n +Throws.go: .*out of coffee")

        config = (self.dir / "jitgate.yml").read_text()
        small = "".join(line for line in config.splitlines(True) if "10000000" not in line)
        self.write("jitgate.yml", small)
        self.assertIn("1 baseline written", self.run_jitgate("record", *self.on_21).stdout)
        self.write("jitgate.yml", small.replace("size=1024", "size=1023"))
        self.refuses("record", *self.on_21, saying=["`only` names", "Did you mean", "size=1024"])

    def test_init_finds_the_jar_of_a_gradle_module(self):
        for name in ("jitgate.yml", "pom.xml"):
            (self.dir / name).unlink()
        self.write("settings.gradle", "include 'bench'\n")
        self.write("bench/build.gradle", "plugins { id 'me.champeau.jmh' version '0.7.2' }\n")
        self.write("bench/build/libs/bench-1.0.jar", "")
        shutil.move(self.dir / "src", self.dir / "bench/src")
        shutil.move(self.dir / JAR, self.dir / "bench/build/libs/bench-1.0-jmh.jar")
        self.run_jitgate("init", *self.on_21, "ForkFlag")
        self.assertIn("build: gradle -q jmhJar", (self.dir / "jitgate.yml").read_text())
        report = self.report("explain", *self.on_21, "--case", "bench")
        self.assertEqual(names(report), {"com.acme.bench.ForkFlagBench::invert"})


if __name__ == "__main__":
    unittest.main()
