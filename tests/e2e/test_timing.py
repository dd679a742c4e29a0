"""Paired timing on awkward workloads. How accurate it is belongs to bench/timing.py.

The machine may be busy, so the tests ask only what no noise can change: four times the work is
slower, and what was not measured is never the same.
"""

import json
import signal
import subprocess
import time

from shares import slow
from support import JITGATE, Scratch, jdk, processes_naming

KERNEL = """\
    static int kernel(int[] a) {
        int h = 0;
        for (int pass = 0; pass < PASSES; pass++) for (int x : a) h = h * 31 + x ^ h >>> 7;
        return h;
    }
    static int sink;
    static void work(int rounds) {
        int[] a = new int[256];
        for (int round = 0; round < rounds; round++) sink += kernel(a);
    }
"""
MEASURE = ["check", "--against", "HEAD", "--measure", "--format", "json"]


def program(main, members=""):
    return (
        f"public class K {{\n{KERNEL}{members}\n"
        f"    public static void main(String[] args) throws Exception {{\n{main}\n    }}\n}}\n"
    )


class Timing(Scratch):
    def lay_out(self, text, release=21, path="K.java", **case):
        """Commits the program, and then gives its kernel four times the work."""
        self.use_jdk(release)
        case = {"name": "k", "source": path, "methods": ["K::kernel"], **case}
        case = {key: value for key, value in case.items() if value}
        build = [str(jdk(release) / "bin" / "javac"), path]
        self.write("jitgate.yml", json.dumps({"build": build, "cases": [case]}))
        self.write(path, text.replace("PASSES", "1"))
        self.commit()
        self.write(path, text.replace("PASSES", "4"))

    def timing(self):
        command = [JITGATE, *MEASURE]
        done = subprocess.run(command, cwd=self.dir, env=self.env, capture_output=True, check=False)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        self.assertEqual(processes_naming(self.tmp), [])
        return json.loads(done.stdout)["runs"][0]["timing"]

    def assert_slower(self):
        timing = self.timing()
        self.assertEqual(timing["result"], "slower", timing)
        self.assertTrue(1 < timing["low"] < timing["ratio"] < timing["high"], timing)

    @slow
    def test_an_instance_main_in_a_package_gets_its_arguments_and_surroundings(self):
        source = f"""package p.q;
            class K {{
            {KERNEL}
                void main(String[] args) throws Exception {{
                    if (System.in.read() >= 0 || !new java.io.File("here").exists()) throw null;
                    work(Integer.parseInt(args[0] + System.getenv("ZEROS")));
                    args[0] = "spoilt";
                }}
            }}"""
        self.write("data/here", "")
        case = {"args": ["2"], "env": {"ZEROS": "0000"}, "dir": "data"}
        self.lay_out(source, 25, "src/p/q/K.java", **case)
        self.assert_slower()

    @slow
    def test_work_on_a_thread_that_outlives_main_counts(self):
        self.lay_out(program("new Thread(() -> work(20000)).start();"), 8)
        self.assert_slower()

    @slow
    def test_waiting_counts(self):
        self.lay_out(
            program("work(20000); Thread.sleep((PASSES - 1) * 30);").replace("< PASSES", "< 1")
        )
        self.assert_slower()

    @slow
    def test_a_set_up_that_drowns_the_chosen_methods_is_unclear(self):
        self.lay_out(
            program(
                """long[] table = new java.util.Random(1).longs(1500000).toArray();
                java.util.Arrays.sort(table);
                work(20000);"""
            ).replace("int[256]", "int[4]"),
            methods=None,
        )
        self.assertEqual(self.timing()["result"], "unclear")

    @slow
    def test_a_main_that_works_only_once_is_not_the_same(self):
        self.lay_out(program("if (!done) work(20000); done = true;", "static boolean done;"))
        self.assertIn(self.timing()["result"], ("unclear", "slower"))

    @slow
    def test_a_main_that_holds_a_lock_and_exits_is_sampled(self):
        main = """if (new java.io.FileOutputStream(args[0]).getChannel().tryLock() == null)
                throw new IllegalStateException("running already");
            work(300000);
            System.exit(0);"""
        self.lay_out(program(main), args=[str(self.dir.parent / "lock")])
        self.assert_slower()

    @slow
    def test_a_command_is_timed_by_samples(self):
        self.lay_out(program("work(250000);"), source=None, command=["java", "-cp", ".", "K"])
        subprocess.run([jdk() / "bin" / "javac", "K.java"], cwd=self.dir, check=True)
        self.assert_slower()

    @slow
    def test_a_main_that_keeps_its_results_is_not_the_same(self):
        main = "work(done ? 20000 / PASSES : 300000); done = true;"
        self.lay_out(program(main, "static boolean done;"))
        self.assertIn(self.timing()["result"], ("unclear", "slower"))

    @slow
    def test_a_gain_in_other_code_does_not_vouch_for_the_chosen_methods(self):
        other = "static void other(int n) { for (int i = 0; i < n; i++) sink = sink * 31 ^ i; }"
        main = "for (int i = 0; i < 20000; i++) other(PASSES == 1 ? 12000 : 1);\nwork(20000);"
        self.lay_out(program(main, other))
        self.assertIn(self.timing()["result"], ("unclear", "slower"))

    @slow
    def test_a_command_that_waits_more_is_not_the_same(self):
        main = "work(250000); Thread.sleep((PASSES - 1) * 700);"
        case = {"source": None, "command": ["java", "-cp", ".", "K"]}
        self.lay_out(program(main).replace("< PASSES", "< 1"), **case)
        subprocess.run([jdk() / "bin" / "javac", "K.java"], cwd=self.dir, check=True)
        self.assertEqual(self.timing()["result"], "unclear")

    @slow
    def test_a_main_that_gives_up_quietly_beside_a_second_copy_is_run_whole(self):
        main = """if (file == null) file = new java.io.FileOutputStream(args[0]);
            if (lock == null) lock = file.getChannel().tryLock();
            if (lock == null) new Exception("running already").printStackTrace();
            else work(300000);"""
        members = "static java.io.FileOutputStream file; static java.nio.channels.FileLock lock;"
        self.lay_out(program(main, members), args=[str(self.dir.parent / "lock")])
        timing = self.timing()
        self.assertIn(timing["result"], ("unclear", "slower"))
        self.assertLess(timing["low"] or 0, 20)  # an idle copy would give thousands

    @slow
    def test_the_driver_is_compiled_once_and_again_if_a_class_of_it_is_lost(self):
        cache = self.dir.parent / "cache"
        self.env["XDG_CACHE_HOME"] = str(cache)
        self.lay_out(program("work(20000);"))
        self.assert_slower()
        [steps] = cache.rglob("Steps.class")
        written = steps.stat().st_mtime_ns
        self.assert_slower()
        self.assertEqual(steps.stat().st_mtime_ns, written)
        steps.unlink()
        self.assert_slower()
        self.assertTrue(steps.exists())

    def start_and_wait_for_forks(self):
        # The program takes long only under the driver, where it says that it has begun.
        main = """work(20000);
            if (System.getProperty("jitgate.folder") == null) return;
            new java.io.File(args[0]).createNewFile();
            Thread.sleep(600000);"""
        begun = self.dir.parent / "begun"
        self.lay_out(program(main), args=[str(begun)])
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        run = subprocess.Popen([JITGATE, *MEASURE], cwd=self.dir, env=self.env, **quiet)
        while not begun.exists() and run.poll() is None:
            time.sleep(0.05)
        self.assertTrue(processes_naming(self.env["TMPDIR"]))
        return run

    def test_an_interrupt_leaves_nothing_behind(self):
        with self.start_and_wait_for_forks() as run:
            run.send_signal(signal.SIGINT)
        self.assertEqual(run.returncode, -signal.SIGINT)
        self.assertEqual(processes_naming(self.tmp), [])

    def test_the_forks_do_not_outlive_a_kill(self):
        # Nothing can remove the scratch folders of a process that was killed.
        scratch = self.dir.parent / "left"
        scratch.mkdir()
        self.env["TMPDIR"] = str(scratch)
        with self.start_and_wait_for_forks() as run:
            run.kill()
        deadline = time.monotonic() + 60
        while processes_naming(scratch) and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertEqual(processes_naming(scratch), [])
