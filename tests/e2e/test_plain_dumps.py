"""Dumps made with CompileCommand=print alone: no compile log, and sites only at safepoints."""

import subprocess

from support import Scratch, jdk, rules

SMALL = """\
public class K {
    static int mix(int x) { return x * 31; }

    static int kernel(int[] a) {
        int hash = 0;
        for (int i = 0; i < a.length; i++) hash = mix(hash + a[i]);
        return hash;
    }

    public static void main(String[] args) {
        int[] a = new int[64];
        for (int round = 0; round < 30000; round++) kernel(a);
    }
}
"""
GROWN = SMALL.replace("return x * 31;", "x = x * 31 + (x >>> 3); " * 40 + "return x;")


class PlainDumps(Scratch):
    def dump(self, name, source):
        tools = jdk(17) / "bin"
        subprocess.run([tools / "javac", self.write("K.java", source)], check=True)
        flags = ["-Xbatch", "-XX:-TieredCompilation", "-XX:CompileCommand=print,K::kernel"]
        text = subprocess.check_output([tools / "java", *flags, "K"], cwd=self.dir, text=True)
        self.assertIn("K::kernel @", text)
        return self.write(name, text)

    def test_lost_inlining_is_seen_and_the_osr_body_is_not_judged(self):
        """Only the OSR body checks a[i]. A call is new work if the caller's bytecode grew."""
        small, grown = self.dump("small", SMALL), self.dump("grown", GROWN)
        self.assertEqual(rules(self.report("diff", small, grown, exit=1)), ["lost-inlining"])
        without = self.dump("without", SMALL.replace("mix(hash + a[i])", "hash * 31 + a[i] ^ 1"))
        self.assertEqual(rules(self.report("diff", without, grown, exit=1)), ["new-call"])
