"""explain --measure on programs whose split of time is known, with margins for a busy machine."""

import json
import subprocess
import sys
import unittest

from support import ROOT, Scratch, jdk

# Each pass waits for the one before it, so `three` takes three times as long as `one` anywhere.
SPLIT = """\
public class K {
    static long three(long h) {
        for (int i = 0; i < 3000; i++) h = h * h + i;
        return h;
    }

    static long one(long h) {
        for (int i = 0; i < 1000; i++) h = h * h + i;
        return h;
    }

    static long sink;

    public static void main(String[] args) {
        for (int round = 0; round < 20000; round++) sink += three(round) + one(round);
        // END
    }
}
"""

# The main thread only waits. One thread sleeps, one copies, and one keeps the collector busy.
THREADS = """\
import java.util.concurrent.locks.LockSupport;

public class K {
    static Object[] kept = new Object[200000];

    static void nap() {
        for (;;) LockSupport.parkNanos(20000000);
    }

    static void copy(byte[] from, byte[] to) {
        for (int i = 0; i < 200000; i++) System.arraycopy(from, 0, to, 0, from.length);
    }

    public static void main(String[] args) throws Exception {
        Thread napper = new Thread(K::nap);
        napper.setDaemon(true);
        napper.start();
        Thread copier = new Thread(() -> copy(new byte[1 << 15], new byte[1 << 15]));
        copier.start();
        for (int i = 0; i < kept.length; i++) kept[i] = new int[1];
        for (int i = 0; i < 10; i++) System.gc();
        copier.join();
        Thread.sleep(500);
    }
}
"""

# usleep() fails if a signal interrupts it, and nothing here would retry.
FOREIGN = SPLIT.replace("args) {", "args) throws Throwable {").replace(
    "// END",
    """var linker = java.lang.foreign.Linker.nativeLinker();
        var number = java.lang.foreign.ValueLayout.JAVA_INT;
        var usleep = linker.downcallHandle(linker.defaultLookup().find("usleep").get(),
                java.lang.foreign.FunctionDescriptor.of(number, number));
        for (int round = 0; round < 20; round++) {
            for (int i = 0; i < 2000; i++) sink += three(i);
            if ((int) usleep.invokeExact(2000) != 0) throw new Error("usleep was interrupted");
        }
        System.exit(0);""",
)


def shares(report):
    """By name, or else by kind. C1's code of a method is not told from C2's."""
    total = {}
    for place in report["heat"][0]["places"]:
        key = (place["name"] or place["kind"]).split("(")[0]
        total[key] = total.get(key, 0) + place.get("heat", 0)
    return total


@unittest.skipUnless(sys.platform == "linux", "sampling needs Linux")
class Heat(Scratch):
    def setUp(self):
        super().setUp()
        self.use_jdk()

    def as_command(self, source, version):
        self.use_jdk(version)
        javac = jdk(version) / "bin" / "javac"
        subprocess.run([javac, self.write("K.java", source)], check=True)
        return ["--", "java", "-cp", ".", "K"]

    def test_a_known_split_is_found_in_methods_loops_lines_and_instructions(self):
        self.write("K.java", SPLIT)
        others = ["--report", "json=r.json", "--report", "markdown=r.md"]
        text = self.run_jitgate("explain", "--measure", *others, "K.java").stdout
        report = json.loads((self.dir / "r.json").read_text())
        three, one = report["methods"][:2]
        self.assertEqual([three["method"], one["method"]], ["K::three(J)J", "K::one(J)J"])
        for method, line, share in (three, 3, 75), (one, 8, 25):
            self.assertAlmostEqual(method["heat"], share, delta=15)
            self.assertAlmostEqual(method["loops"][0]["heat"], method["heat"], delta=5)
            self.assertEqual(method["hot_lines"][0]["line"], line)
            parts = sum(insn["heat"] for insn in method["hot_instructions"])
            self.assertAlmostEqual(parts, method["heat"], delta=1)

        self.assertRegex(text, r"^Where the time goes: \d+ samples .*\n +\d+\.\d%  K::three\n")
        self.assertRegex(text, r"\n +\d+\.\d% +3 \| +for \(int i = 0; i < 3000")
        self.assertRegex(text, r"Hottest code\n(.*\n)*? +\d+\.\d% .*(imul|mul|madd) ")
        self.assertRegex((self.dir / "r.md").read_text(), r"\n- \d+\.\d% `K::three`\n")

        plain = self.report("explain", "K.java")
        self.assertNotIn("heat", json.dumps(plain))
        fingerprints = {m["method"]: m["fingerprint"] for m in plain["methods"] if not m["osr"]}
        for method in three, one:
            self.assertEqual(method["fingerprint"], fingerprints[method["method"]])

    def test_a_main_that_exits_is_sampled_once_and_what_is_not_chosen_is_named(self):
        self.use_jdk(8)
        self.write("K.java", SPLIT.replace("// END", "System.exit(0);"))
        report = self.report("explain", "--measure", "-m", "K::one", "K.java")
        self.assertEqual([method["method"] for method in report["methods"]], ["K::one(J)J"])
        hottest = report["heat"][0]["places"][0]
        self.assertEqual((hottest["name"], hottest["gated"]), ("K::three(J)J", False))
        self.assertIn("warm-up included, since the program calls System.exit", report["notes"][0])

    def test_other_threads_and_the_collector_count_and_sleep_does_not(self):
        found = shares(self.report("explain", "--measure", *self.as_command(THREADS, 17)))
        self.assertGreater(found["collector"], 5)
        self.assertGreater(sum(found[name] for name in found if "arraycopy" in name), 5)
        self.assertLess(found.get("libc.so.6", 0), 30)

    def test_native_code_is_not_interrupted(self):
        report = self.report("explain", "--measure", *self.as_command(FOREIGN, 25))
        self.assertIn("system calls of a foreign function", report["notes"][0])
        self.assertGreater(shares(report)["K::three"], shares(report).get("K::one", 0))

    def test_a_snapshot_cannot_be_sampled(self):
        snapshot = next((ROOT / "baselines").rglob("*.jit"))
        self.refuses("explain", "--measure", snapshot, saying=[snapshot.name, "Give the workload"])
