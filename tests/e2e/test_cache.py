"""--cache and --against reuse a capture exactly when nothing that it depended on has changed."""

import os
import random
import shutil
import subprocess
import zipfile

from shares import slow
from support import ADD, CARRIED, ONE_CASE, Scratch, jdk, rules

MAIN = """\
public class {name} {{
    public static void main(String[] args) throws Exception {{
        int[] a = new int[256], b = new int[256], c = new int[256];
        {before}
        for (int round = 0; round < 20000; round++) {{
            {work}
        }}
    }}
}}
"""
KERNEL = """\
public class {name} {{
    static void kernel(int[] a, int[] b, int[] c) {{
        for (int i = 1; i < a.length; i++) c[i] = {sum};
    }}
}}
"""
VECTOR, SCALAR = "a[i] + b[i]", "c[i - 1] + a[i] + b[i]"


def kernel(name, sum=VECTOR):
    return KERNEL.format(name=name, sum=sum)


def main(name="Main", before="", work="Used.kernel(a, b, c);"):
    return MAIN.format(name=name, before=before, work=work)


class Cached(Scratch):
    def setUp(self):
        super().setUp()
        self.use_jdk(21)
        self.cache = self.dir.parent / "my cache"

    def check(self, *args, exit=0):
        return self.report("check", "--cache", self.cache, *args, exit=exit)

    def reused(self, *args, exit=0):
        return [run["case"] for run in self.check(*args, exit=exit)["runs"] if run["reused"]]

    def parcels(self):
        return sorted(self.cache.glob("jitgate-cache/*/*.zip"))

    def build(self, into="classes", **sources):
        files = [self.write(f"src/{name}.java", text) for name, text in sources.items()]
        javac = [f"{self.env['JAVA_HOME']}/bin/javac", "-J-XX:TieredStopAtLevel=1"]
        (self.dir / into).mkdir(exist_ok=True)
        subprocess.run([*javac, "-cp", "classes", "-d", into, *files], cwd=self.dir, check=True)

    def pack(self, year=2020, **resources):
        with zipfile.ZipFile(self.dir / "app.jar", "w") as jar:
            files = {path.name: path.read_bytes() for path in (self.dir / "classes").iterdir()}
            files["META-INF/MANIFEST.MF"] = f"Manifest-Version: 1.0\r\nBuild-Time: {year}\r\n"
            files.update(resources)
            for name in sorted(files, reverse=year % 2):
                jar.writestr(zipfile.ZipInfo(name, (year, 1, 1, 0, 0, 0)), files[name])

    def gate(self, command="[java, -cp, 'first:app.jar', Main]", more=""):
        case = f"  - name: app\n    command: {command}\n    methods: ['*::kernel']\n"
        self.write("jitgate.yml", f"cases:\n{case}{more}")
        self.run_jitgate("record", "--cache", self.cache)

    def assert_runs_once_more(self, *args):
        self.assertEqual(self.reused(*args), [])
        self.assertEqual(self.reused(*args), ["app"])


class Jars(Cached):
    def test_only_what_was_loaded_or_could_be_counts(self):
        self.build(Main=main(), Used=kernel("Used"), Unused=kernel("Unused"))
        self.pack()
        self.gate()
        self.assertIn("1 case reused", self.run_jitgate("check", "--cache", self.cache).stdout)

        with self.subTest("a rebuilt jar, in which another class is edited and one is new"):
            self.build(Unused=kernel("Unused", SCALAR), Added=kernel("Added"))
            self.pack(2021)
            self.assertEqual(self.reused(), ["app"])
        with self.subTest("a resource"):
            self.pack(sizes="256")
            self.assertEqual(self.reused(), [])
            self.pack()
        with self.subTest("a class that shadows a loaded one"):
            self.build("first", Used=kernel("Used", SCALAR))
            report = self.check(exit=1)
            self.assertEqual(rules(report), ["lost-vectorization"])
            self.assertFalse(report["runs"][0]["reused"])
        with self.subTest("the failure is reused too, and so is the state before it"):
            self.assertEqual(self.reused(exit=1), ["app"])
            shutil.rmtree(self.dir / "first")
            self.assertEqual(self.reused(), ["app"])

    @slow
    def test_flags_and_jdks_count(self):
        self.build(Main=main(), Used=kernel("Used"))
        self.pack()
        self.gate("java -cp app.jar Main")
        self.assertEqual(self.reused("--timeout", 500), ["app"])
        self.assertEqual(self.reused("--jvm-arg=-XX:-UseSuperWord", exit=1), [])
        self.assert_runs_once_more("--jdk", jdk("21.0.5"))
        self.env["JDK_JAVA_OPTIONS"] = "-XX:-UseSuperWord"
        self.assertEqual(self.reused(exit=1), [])

    @slow
    def test_a_class_that_was_looked_for_counts(self):
        for before in (
            'try { Class.forName("Opt" + "ional".trim()); } catch (ClassNotFoundException e) {}',
            "try { new Optional(); } catch (NoClassDefFoundError e) {}",
        ):
            with self.subTest(before):
                self.build(
                    Main=main(before=before), Used=kernel("Used"), Optional=kernel("Optional")
                )
                (self.dir / "classes/Optional.class").rename(self.dir / "aside")
                self.pack()
                self.gate()
                self.assertEqual(self.reused(), ["app"])
                (self.dir / "aside").rename(self.dir / "classes/Optional.class")
                self.pack()
                self.assert_runs_once_more()

    @slow
    def test_a_class_that_failed_to_load_counts(self):
        for before in (
            'try { Class.forName("Newer"); } catch (Throwable e) {}',
            'try { Class.forName("New" + "er".trim()); } catch (LinkageError e) {}',
            "try { new Newer(); } catch (LinkageError e) {}",
        ):
            with self.subTest(before):
                self.build(Main=main(before=before), Used=kernel("Used"), Newer=kernel("Newer"))
                whole = (self.dir / "classes/Newer.class").read_bytes()
                self.pack(**{"Newer.class": whole[:7] + b"\x7f" + whole[8:]})
                self.gate()
                self.pack()
                self.assert_runs_once_more()

    @slow
    def test_only_the_stamps_of_a_build_are_passed_over(self):
        self.build(Main=main(), Used=kernel("Used"))
        self.pack(**{"META-INF/app.properties": "# Monday\n  mode=fast\n"})
        self.gate("$JAVA_HOME/bin/java -cp app.jar Main")
        self.pack(**{"META-INF/app.properties": "# Tuesday\n  mode=fast\n"})
        self.assertEqual(self.reused(), ["app"])
        self.pack(**{"META-INF/app.properties": "# Tuesday\n  mode=slow\n"})
        self.assertEqual(self.reused(), [])

    @slow
    def test_a_module_counts_as_a_whole_with_the_environment(self):
        sources = {"Main": main(), "Used": kernel("Used"), "Unused": kernel("Unused")}
        self.build(**{name: f"package p; {text}" for name, text in sources.items()})
        self.build(**{"module-info": "module m {}"})
        self.gate("java -p classes -m m/p.Main")
        self.assertEqual(self.reused(), ["app"])
        self.env["MODE"] = "1"
        self.assert_runs_once_more()
        (self.dir / "classes/module-info.class").rename(self.dir / "aside")
        self.build(Used=f"package p; {kernel('Used', SCALAR)}")
        (self.dir / "aside").rename(self.dir / "classes/module-info.class")
        self.assertEqual(self.reused(exit=1), [])

    @slow
    def test_against_skips_the_second_run_of_a_line_for_the_shell(self):
        self.build(Main=main(), Used=kernel("Used"))
        self.gate("java -cp classes Main")
        self.commit()
        self.env["PWD"] = str(self.dir)
        self.assertTrue(self.report("check", "--against", "HEAD")["runs"][0]["reused"])

    @slow
    def test_what_the_program_reads_counts_on_every_jdk(self):
        before = """
            java.nio.file.Files.readAllBytes(java.nio.file.Paths.get("link").toRealPath());
            new java.io.FileInputStream("../outside").close();
            new java.io.File("optional").exists();
            java.nio.file.Files.exists(java.nio.file.Paths.get("other"));
            java.nio.file.Files.list(java.nio.file.Paths.get("data")).count();
            java.io.File.createTempFile("own", null, new java.io.File("scratch")).delete();
            System.getenv("MODE".toLowerCase());
        """
        for release in 8, 11, 17, 21, 25:
            with self.subTest(release):
                self.use_jdk(release)
                shutil.rmtree(self.dir)
                for name in "one", "two", "data/first", "scratch/kept", "../outside":
                    self.write(name, name)
                link = self.dir / "link"
                link.symlink_to("one")
                self.build(Main=main(before=before), Used=kernel("Used"))
                self.pack()
                self.gate()
                self.write("unread", "")
                self.env["GITHUB_RUN_ID"] = str(release)
                self.assertEqual(self.reused(), ["app"])
                for name in "one", "../outside", "optional", "other", "data/second":
                    self.write(name, "changed")
                    self.assertEqual(self.reused(), [], name)
                link.unlink()
                link.symlink_to("two")
                self.assertEqual(self.reused(), [])
                self.env["mode"] = str(release)
                self.assert_runs_once_more()

    @slow
    def test_a_class_loader_of_its_own_is_followed(self):
        before = """
            java.net.URL[] urls = {new java.io.File("plugins/").toURI().toURL()};
            Runnable plugin = (Runnable) new java.net.URLClassLoader(urls)
                .loadClass("Plugin").getConstructor().newInstance();
        """
        plugin = "public class Plugin implements Runnable { int[] a = new int[256];\n"
        plugin += "public void run() { Used.kernel(a, a, a); } }"
        self.build(Main=main(before=before, work="plugin.run();"))
        self.build("plugins", Plugin=plugin, Used=kernel("Used"))
        self.pack()
        self.gate()
        self.assertEqual(self.reused(), ["app"])
        self.build("plugins", Used=kernel("Used", SCALAR))
        self.assertEqual(self.reused(exit=1), [])

    @slow
    def test_what_cannot_be_known_is_run(self):
        toggles = 'java.io.File f = new java.io.File("mark"); if (!f.delete()) f.createNewFile();'
        counts = 'java.io.RandomAccessFile f = new java.io.RandomAccessFile("count", "rw");'
        counts += "f.seek(f.length()); f.write(1);"
        self.build(
            Main=main(),
            Toggles=main("Toggles", toggles),
            Counts=main("Counts", counts),
            Used=kernel("Used"),
        )
        for command, more in (
            ("true && java -cp classes Main", ""),
            ("java -cp classes Toggles", ""),
            ("java -cp classes Counts", ""),
            ("java -cp classes Main", "    reuse: false\n"),
        ):
            with self.subTest(command):
                self.gate(command, more)
                self.assertEqual(self.reused() + self.reused() + self.reused(), [])

    @slow
    def test_a_case_names_further_inputs(self):
        self.build(Main=main(), Used=kernel("Used"))
        self.write("data/deep/rows.csv", "1")
        self.gate("java -cp classes Main", "    inputs: [data]\n")
        self.assertEqual(self.reused(), ["app"])
        self.write("data/deep/rows.csv", "2")
        self.assert_runs_once_more()
        shutil.rmtree(self.dir / "data")
        report = self.check()
        self.assertFalse(report["runs"][0]["reused"])
        self.assertIn("no file matches 'data' in `inputs`", report["notes"][0])

    @slow
    def test_the_cached_verdict_is_the_uncached_one(self):
        chance = random.Random(17)
        kernels = [f"K{i}" for i in range(6)]
        uses = {f"M{i}": chance.sample(kernels[:-1], 2) for i in range(4)}
        mains = {
            name: main(name, work="".join(f"{k}.kernel(a, b, c);" for k in used))
            for name, used in uses.items()
        }
        self.build(**mains, **{name: kernel(name) for name in kernels})
        self.pack()
        kinds = ("command: java -cp app.jar {}", "source: src/{}.java") * 2
        cases = (
            f"  - {{name: {name}, methods: ['*::kernel'], {kind.format(name)}}}\n"
            for name, kind in zip(uses, kinds)
        )
        self.write("jitgate.yml", "cases:\n" + "".join(cases))
        self.run_jitgate("record", "--cache", self.cache)

        sums = dict.fromkeys(kernels, VECTOR)
        seen = {name: [[VECTOR, VECTOR]] for name in uses}
        for year in range(2021, 2027):
            for name in chance.sample(kernels, chance.randint(1, 2)):
                sums[name] = chance.choice([VECTOR, SCALAR, "a[i] - b[i]"])
            self.build(**{name: kernel(name, sum) for name, sum in sums.items()})
            self.pack(year)
            now = {name: [sums[k] for k in used] for name, used in uses.items()}
            exit = int(any(SCALAR in state for state in now.values()))
            cached, plain = self.check(exit=exit), self.report("check", exit=exit)
            reused = {run["case"]: run["reused"] for run in cached["runs"]}
            self.assertEqual(reused, {name: now[name] in seen[name] for name in uses})
            self.assertEqual(self.judgement(cached), self.judgement(plain))
            for name in uses:
                seen[name].append(now[name])

    def judgement(self, report):
        said = "rule", "severity", "message", "file", "line", "causes"
        return [
            (m["case"], m["method"], m["status"], [[f[k] for k in said] for f in m["findings"]])
            for m in report["methods"]
        ]


class Sources(Cached):
    def setUp(self):
        super().setUp()
        self.write("K.java", ADD)
        self.write("jitgate.yml", ONE_CASE)

    def test_against_skips_the_second_run_and_the_timing(self):
        rarely = ADD.replace("int[] a = new", "if (args.length > 5) new Rare(); int[] a = new")
        self.write("K.java", rarely)
        self.write("Rare.java", kernel("Rare"))
        self.commit()
        self.write("Rare.java", kernel("Rare", SCALAR))
        report = self.report("check", "--against", "HEAD", "--measure")
        self.assertEqual([(run["reused"], run["timing"]) for run in report["runs"]], [(True, None)])
        self.assertEqual([method["status"] for method in report["methods"]], ["identical"])

    @slow
    def test_another_clone_reuses_without_starting_a_jvm(self):
        self.run_jitgate("record", "--cache", self.cache)
        before = [(path, path.stat().st_ino) for path in self.parcels()]
        self.assertEqual(len(before), 2)  # of javac, and of the capture
        self.dir = shutil.copytree(self.dir, self.dir.with_name("elsewhere"))
        self.assertIn("1 from reused", self.run_jitgate("record", "--cache", self.cache).stdout)
        self.assertEqual(self.reused(), ["add"])
        self.commit()
        self.assertEqual(self.reused("--against", "HEAD"), ["add"])
        self.assertEqual([(path, path.stat().st_ino) for path in self.parcels()], before)

        self.write("K.java", CARRIED)
        self.assertEqual(self.reused("--against", "HEAD", exit=1), [])
        self.write("K.java", CARRIED.replace("b[i];", "b[i]; // as it is now"))
        text = self.run_jitgate("check", "--cache", self.cache, exit=1).stdout
        self.assertIn("1 case reused", text)
        self.assertIn("// as it is now", text)

    @slow
    def test_javac_runs_again_only_for_the_classes_of_a_jar_that_it_read(self):
        constant = "public class Sizes { public static final int STEP = 1; }"
        self.write("K.java", ADD.replace("i++", "i += Sizes.STEP"))
        self.write("jitgate.yml", ONE_CASE + "    classpath: app.jar\n")
        for release in 8, 25:
            self.use_jdk(release)
            self.build(Sizes=constant, Unused=kernel("Unused"))
            self.pack()
            self.run_jitgate("record", "--cache", self.cache)
            before = self.parcels()
            self.build(Unused=kernel("Unused", SCALAR))
            self.pack(2021)
            self.assertEqual((self.reused(), self.parcels()), (["add"], before))
            self.build(Sizes=constant.replace("1", "3"))
            self.pack()
            self.assertEqual(self.reused(exit=1), [])
        self.write("K.java", "class")
        (error,) = self.check(exit=2)["runs"][0]["errors"]
        self.assertNotIn("[parsing", error)

    @slow
    def test_javac_still_takes_the_newer_of_a_source_and_its_class(self):
        self.build(Used=kernel("Used", SCALAR))
        self.pack(2020)
        self.write("K.java", main("K"))
        used = self.write("Used.java", kernel("Used"))
        self.write("jitgate.yml", ONE_CASE.replace("K::", "Used::") + "    classpath: app.jar\n")
        self.run_jitgate("record", "--cache", self.cache)
        os.utime(used, (0, 1e9))
        self.assertEqual(self.reused(exit=1), [])

    @slow
    def test_a_bad_cache_costs_only_time(self):
        self.run_jitgate("record", "--cache", self.cache)
        good = {path: path.read_bytes() for path in self.parcels()}
        self.write("K.java", CARRIED)
        self.check(exit=1)
        chance = random.Random(3)

        def flipped(path):
            data = bytearray(path.read_bytes())
            for _ in range(20):
                data[chance.randrange(len(data))] ^= 0xFF
            return data

        def passing_one(path):
            return next(data for twin, data in good.items() if twin.parent == path.parent)

        def renamed(path):
            return path.read_bytes().replace(b"/K.class", b"/L.class").replace(b"warm", b"worm")

        cut = [lambda path: path.read_bytes()[:500], lambda _: b""]
        for damage in flipped, passing_one, renamed, *cut:
            for path in sorted(set(self.parcels()) - set(good)):
                path.write_bytes(damage(path))
            self.assertEqual(self.reused(exit=1), [])
            self.assertEqual(self.reused(exit=1), ["add"])

        self.cache = self.write("a file", "kept")
        self.assertIn("cannot be written", self.check(exit=1)["notes"][0])
        self.assertEqual(self.cache.read_text(), "kept")

    @slow
    def test_writers_share_a_cache_that_stays_within_its_bound(self):
        self.run_jitgate("record")
        shelf = self.cache / "jitgate-cache"
        old = [shelf / f"{i:016x}" / "0.zip" for i in range(3)]
        for path in [*old, self.cache / "theirs"]:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as file:
                file.truncate(100 << 20)
        command = [self.jitgate, "check", "-q", "--cache", self.cache]
        options = {"cwd": self.dir, "env": self.env, "stdout": subprocess.DEVNULL}
        writers = [subprocess.Popen(command, **options) for _ in range(4)]
        self.assertEqual([writer.wait() for writer in writers], [0] * 4)
        self.assertEqual(self.reused(), ["add"])
        self.assertEqual(sum(path.exists() for path in old), 2)
        self.assertTrue((self.cache / "theirs").exists())

    @slow
    def test_a_failure_is_confirmed_once_if_it_is_steady(self):
        tally = 'try (var f = new java.io.FileOutputStream("runs", true)) { f.write(1); }'
        self.write("K.java", main("K", tally))
        self.write("Used.java", kernel("Used"))
        self.write("jitgate.yml", ONE_CASE.replace("K::", "Used::"))
        self.run_jitgate("record")
        self.write("Used.java", kernel("Used", SCALAR))
        for args, runs in ([], 2), (["--cache", self.cache], 2), (["--cache", self.cache], 0):
            self.write("runs", "")
            self.run_jitgate("check", *args, exit=1)
            self.assertEqual((self.dir / "runs").stat().st_size, runs)

    @slow
    def test_a_long_run_says_what_is_left(self):
        self.write("Slow.java", main("Slow", "Thread.sleep(Long.parseLong(args[0]));", ""))
        sleeper = "  - {name: slow, source: Slow.java, args: ['5000'], expect: {locks: 0}}\n"
        self.run_jitgate("record", "--cache", self.cache)
        again = ONE_CASE.replace("cases:\n", "").replace("add", "again")
        self.write("jitgate.yml", ONE_CASE + sleeper + again + "    expect: {locks: 0}\n")
        command = [self.jitgate, "check", "--jobs", "1", "--cache", self.cache]
        done = subprocess.run(
            command, cwd=self.dir, env=self.env, capture_output=True, text=True, check=False
        )
        lines = done.stderr.splitlines()
        self.assertRegex(lines[1], r"^\[2/3\] \(1 reused, 1 left, about \d+ (s|min)\) slow on JDK")
        self.assertRegex(lines[2], r"^\[3/3\] again on JDK .*: ok, reused$")
