"""Dumps as people have them: saved in any way, in pieces, or from another VM."""

import gzip
import html
import json
import random
import re
import subprocess
import unittest

from dialects import rewrite
from shares import slow
from support import ADD, CARRIED, JITGATE, ROOT, Scratch, findings, jdk, rules
from test_dialects import fixture

PUBLIC = ROOT.parent / "shared" / "public-dumps"
CHECKED = ADD.replace("a[i] + b[i]", "a[b[i]] + c[i - 1]")
ALLOCATING = ADD.replace("c[i] = a[i]", "sink = new int[1]; c[i] = a[i]").replace(
    "class K {", "class K { static Object sink;"
)
PRINT = """-XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints -Xbatch -XX:UseAVX=2
    -XX:CompileCommand=quiet -XX:CompileCommand=print,K::kernel""".split()
JMH_MESSAGES = [
    "# Warmup Iteration   1: ",
    "Iteration   2: 13.312 ns/op\n",
    "# Run progress: 1.04% complete, ETA 00:16:16\n",
    "# Fork: 1 of 5\n",
    "[Loaded java.lang.Void from /opt/jdk/lib/rt.jar]\n",
    "<writer thread='7'/>\n",
]


def each_line(change):
    return lambda text: "".join(change(line) for line in text.splitlines(True))


def with_harness_text(text):
    """JMH's messages at any place in any line."""
    chance = random.Random(1)
    for _ in range(150):
        at = chance.randrange(len(text))
        line = text[text.rfind("\n", 0, at) + 1 : text.find("\n", at)]
        if not any(message.strip() in line for message in JMH_MESSAGES):
            text = text[:at] + chance.choice(JMH_MESSAGES) + text[at:]
    return text


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip of utf-16": lambda text: gzip.compress(text.encode("utf-16")),
    "markdown": lambda text: f"I add 2 arrays, see:\n\n```asm\n{text}```\nwhy so slow?\n".encode(),
    "build tool": lambda text: f"Compiled 3 files\n{text}Compiled in 2 s\n".encode(),
    "output": lambda text: f"{text}read [0x10, 0x20] 16 bytes\n== pre-compiled ==\n".encode(),
    "entities": lambda text: html.escape(text).encode(),
    "harness": lambda text: with_harness_text(text).encode(),
    "hard spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "no indentation": lambda text: each_line(lambda line: line.lstrip(" "))(text).encode(),
    "tabs": lambda text: re.sub("  +", "\t", text).replace("\n", "\t\n").encode(),
    "single spaces": lambda text: re.sub(" +", " ", text).encode(),
}
for name, prefix in {
    "github": "2026-05-01T12:00:00.1234567Z ",
    "gh": "build\tRun the benchmarks\t2026-05-01T12:00:00.1234567Z ",
    "gitlab": "2026-05-01T12:00:00.123456Z 01O ",
    "jenkins": "[2026-05-01T12:00:00.123Z] ",
    "clock": "12:00:00  ",
    "sbt": "\033[0m[info] ",
    "quoted": "> ",
    "teamcity": "[12:00:00][Step 1/2] ",
    "docker": "#12 3.456 ",
    "compose": "app-1  | ",
    "syslog": "May  1 12:00:00 web-1 java[4242]: ",
    "syslog without a pid": "May 11 12:00:00 Web1 java: ",
    "syslog on the wire": "<14>May 11 12:00:00 web-1 java[4242]: ",
    "rfc 5424": "<14>1 2026-05-01T12:00:00.003Z web-1 java 4242 - - ",
    "journal": "2026-05-01T12:00:00+0000 web-1 java[4242]: ",
    "journal since boot": "[  123.456789] web-1 java[4242]: ",
    "heroku": "2026-05-01T12:00:00.123456+00:00 app[web.1]: ",
    "containerd": "2026-05-01T12:00:00.123456789Z stdout F ",
    "kubectl": "[pod/app-7d9f/java] ",
}.items():
    SAVED[name] = lambda text, prefix=prefix: each_line(prefix.__add__)(text).encode()


def last_body(dump):
    """The standard C2 body, from its header on."""
    bodies = re.split(r"(?=Compiled method \()", dump)
    return [body for body in bodies if re.match(r"Compiled method \(c2\)[^%\n]*\n", body)][-1]


def as_region(body, method="K::kernel", heat=0.5):
    """What perfasm shows of a body: from its first loop's neighbourhood to its return."""
    lines = body[body.index("# parm0") : re.search(r" ret\b", body).end()].splitlines()
    rows = [
        f"{heat:6.2f}%  │↗ {line}" if " 0x" in line[:4] else f"         ││ {line}" for line in lines
    ]
    title = f"....[Hottest Region 1]....\nc2, level 4, {method}, version 2, compile id 7 \n\n"
    return title + "\n".join(rows).replace("K::kernel", method) + "\n" + "." * 100 + "\n"


class Dumps(Scratch):
    """Real output of JDK 21, as hex and as objdump's text, made once."""

    made = {}

    def dump(self, source, kind="text", release=21):
        if (source, kind, release) not in self.made:
            self.write("K.java", source)
            subprocess.run([jdk(release) / "bin" / "javac", "K.java"], cwd=self.dir, check=True)
            plugins = "" if kind == "hex" else str(JITGATE.parent / "plugin")
            output = subprocess.check_output(
                [jdk(release) / "bin" / "java", *PRINT, "K"],
                cwd=self.dir,
                env={**self.env, "LD_LIBRARY_PATH": plugins},
                text=True,
            )
            text = output if kind == "hex" else rewrite(output, "binutils-att")
            self.made[source, kind, release] = text
        return self.made[source, kind, release]

    def compare(self, old, new, *options, exit=0):
        paths = self.write("old.txt", old), self.write("new.txt", new)
        return self.report("diff", *options, *paths, exit=exit)

    def explain(self, text, *options):
        return self.report("explain", *options, self.write("dump.txt", text))["methods"]


class AsSaved(Dumps):
    def test_each_gives_the_result_of_the_clean_file(self):
        for kind in ("text", "hex"):
            clean = self.report("explain", self.write("saved", self.dump(ADD, kind)).name)
            self.assertEqual(clean["methods"][0]["loops"][0]["vector_bits"], 256)
            for name, save in SAVED.items():
                with self.subTest(kind=kind, saved=name):
                    (self.dir / "saved").write_bytes(save(self.dump(ADD, kind)))
                    self.assertEqual(self.report("explain", "saved"), clean)

    def test_a_line_cut_at_its_end_and_the_next_within_its_address(self):
        dump = self.dump(ADD, "hex")
        cut = re.sub(r"\n\n  0x0000", "# Fork: 1 of 5\n\n  0x0000# Fork: 1 of 5\n", dump)
        self.assertNotEqual(cut, dump)
        self.assertEqual(self.explain(cut), self.explain(dump))

    def test_standard_input_and_git(self):
        (self.dir / "dump.gz").write_bytes(SAVED["gzip of utf-16"](self.dump(ADD)))
        self.commit()
        with open(self.dir / "dump.gz", "rb") as file:
            report = self.report("diff", "HEAD:dump.gz", "-", stdin=file)
        self.assertEqual([m["status"] for m in report["methods"]], ["identical"])

    def test_a_dump_compares_with_a_snapshot(self):
        self.write("K.java", ADD)
        self.run_jitgate("capture", "--jdk", jdk(21), "-m", "K::kernel", "-o", "k.jit", "K.java")
        report = self.report("diff", "k.jit", self.write("new.txt", self.dump(CARRIED)), exit=1)
        self.assertEqual(rules(report), ["lost-vectorization"])


class Headers(Dumps):
    def test_a_whole_body_needs_no_header(self):
        body = last_body(self.dump(ADD))
        (whole,) = self.explain(body)
        code = body[body.index("  0x", body.index("(sp of caller)")) : body.index("[Exception")]
        labels = sorted(
            set(re.findall(r"j\w+ +(0x[0-9a-f]{16})", code)) & set(re.findall(r"(0x\w+):", code))
        )
        exported = code
        for number, address in enumerate(labels):
            exported = re.sub(rf"{address}(?=:| *;| *$)", f"L{number:04x}", exported, flags=re.M)
        pieces = {
            "from the entry": body[body.index("[Verified Entry") :],
            "rows alone": code,
            "labels": exported,
            "labels alone": re.sub(r"(?m)^ *0x\w+:", "", exported),
            "short addresses": re.sub(r"0x00007f..", "0x", code),
        }
        for name, text in pieces.items():
            with self.subTest(name):
                (method,) = self.explain(text)
                self.assertEqual((method["compiler"], method.get("missing")), ("c2", None))
                self.assertRegex(method["method"], "^K::kernel")
                self.assertEqual(method["loops"], whole["loops"])
                report = self.compare(text, self.dump(CARRIED), exit=1)
                self.assertEqual(rules(report), ["lost-vectorization"])

    def test_jdk_8_has_the_compiler_and_osr_only_in_a_tag(self):
        self.write("K.java", ADD.replace("256", "99999").replace("20000", "900"))
        subprocess.run([jdk(8) / "bin" / "javac", "K.java"], cwd=self.dir, check=True)
        flags = "-XX:+PrintAssembly -XX:+LogCompilation -XX:LogFile=k.log -XX:-DisplayVMOutput"
        flags += " -XX:CompileCommand=compileonly,K::kernel"
        subprocess.run(
            [jdk(8) / "bin" / "java", *PRINT[:4], *flags.split(), "K"],
            cwd=self.dir,
            env={**self.env, "LD_LIBRARY_PATH": str(JITGATE.parent / "plugin")},
            check=True,
        )
        log = (self.dir / "k.log").read_text("latin-1")
        self.assertNotIn("Compiled method", log)
        bodies = self.explain(log, "--all-bodies", "-m", "K::kernel")
        kinds = {(body["compiler"], body["osr"]) for body in bodies}
        self.assertEqual(kinds, {("c1", False), ("c1", True), ("c2", False), ("c2", True)})
        (best,) = self.explain(rewrite(log, "binutils-intel"), "-m", "K::kernel")
        self.assertEqual((best["compiler"], best["osr"], best["jdk"]), ("c2", False, "1.8.0_472"))

    def test_a_crash_log(self):
        source = """public class K {
            static long kernel(sun.misc.Unsafe unsafe, long at) { unsafe.putInt(at, 1); return at; }
            public static void main(String[] args) throws Exception {
                var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
                field.setAccessible(true);
                var unsafe = (sun.misc.Unsafe) field.get(null);
                long at = unsafe.allocateMemory(8);
                for (int i = 0; i < 20000; i++) kernel(unsafe, at);
                kernel(unsafe, 0);
            }
        }"""
        flags = ["-Xbatch", "-XX:-CreateCoredumpOnCrash", "-XX:ErrorFile=hs_err.log"]
        command = [jdk(21) / "bin" / "java", *flags, self.write("K.java", source)]
        subprocess.run(command, cwd=self.dir, capture_output=True, check=False)
        (method,) = self.report("explain", "-m", "K::kernel", "hs_err.log")["methods"]
        self.assertEqual(method["method"], "K::kernel(Lsun/misc/Unsafe;J)J")
        self.assertEqual((method["compiler"], method["undecoded"]), ("c2", 0))
        self.assertNotIn("missing", method)

    def test_c1_code_is_read_and_is_not_mistaken_for_c2s(self):
        dump = self.dump(ADD)
        early = dump[: dump.rindex("\n", 0, dump.index("C2-compiled"))]
        (method,) = self.explain(early)
        self.assertEqual(method["compiler"], "c1")
        self.assertEqual(
            [(loop["line"], loop["bounds_checks"]) for loop in method["loops"]], [(3, 2)]
        )
        self.assertEqual(rules(self.compare(dump, early, exit=1)), ["not-compiled"])
        self.assertEqual(rules(self.compare(early, dump), "improvement"), ["not-compiled"])
        self.assertRegex(self.report("explain", self.write("all", dump))["notes"][0], "left out")

    def test_two_methods_can_be_paired(self):
        both = self.dump(ADD) + self.dump(CARRIED).replace("kernel", "slow")
        report = self.compare(both, both, "--pair", "K::kernel=K::slow", exit=1)
        self.assertEqual(rules(report), ["lost-vectorization"])
        self.refuses("diff", "--pair", "K::*=K::slow", "old.txt", "new.txt", saying=["matches 2"])
        self.refuses(
            "diff", "--pair", "K::kernel=K::slwo", "old.txt", "new.txt", saying=["K::slow"]
        )
        self.refuses("diff", "--pair", "K::kernel", "old.txt", "new.txt", saying=["lacks an '='"])


class Damage(Dumps):
    def assert_cannot_tell(self, old, new):
        report = self.compare(old, new, exit=2)
        self.assertEqual([m["findings"] for m in report["methods"]], [[]])
        self.assertIn("could not tell", json.dumps(report))

    @slow
    def test_a_body_that_is_cut_anywhere_is_never_judged(self):
        for kind, start in (("text", "Compiled"), ("hex", "Compiled"), ("text", "[Verified")):
            whole = last_body(self.dump(ADD, kind))
            whole = whole[whole.index(start) :]
            first, last = (
                whole.index("(sp of caller)") + 300,
                whole.rindex("UncommonTrapBlob") - 300,
            )
            for end in range(first, last, (last - first) // 7):
                with self.subTest(kind=kind, start=start, end=end):
                    self.assert_cannot_tell(whole, whole[:end])
                    self.assert_cannot_tell(whole[:end], whole)

    def test_losses_in_the_middle(self):
        whole = last_body(self.dump(ADD))
        damaged = {
            "rows": re.sub(r".*ymm.*\n", "", whole),
            "unknown to the disassembler": re.sub(r"v\w+ .*ymm.*", "(bad)", whole),
            "given up on": whole[: whole.index("vmov")] + "\nFatal error: Disassembling failed\n",
            "comments": re.sub(r";.*", "", whole),
            "comments of hex": re.sub(r";.*", "", last_body(self.dump(ADD, "hex"))),
            "continued comments": re.sub(r"(?m)^ *;.*\n", "", whole),
            "ends of lines": re.sub(r"(?m)^(.{80}).*", r"\1", whole),
            "wrapped lines": re.sub(r"(?m)^(  0x.{66})(.)", r"\1\n\2", whole).replace(
                "\n;", "\n ) ;"
            ),
            "start": whole[whole.rindex("\n", 0, whole.index("vzeroupper")) :],
            "addresses": re.sub(r"(?m)^ *0x\w+:", "", whole),
        }
        for name, text in damaged.items():
            with self.subTest(name):
                self.assert_cannot_tell(whole, text)
                self.assertIn("missing", self.explain(text)[0])

    @slow
    def test_a_file_that_ends_or_starts_anywhere_has_no_uncompiled_method(self):
        both = self.dump(ADD) + self.dump(CARRIED).replace("kernel", "slow")
        header = both.rindex("Compiled method")
        name_end = both.index("\n", header)
        for end in (header + 12, name_end, name_end + 90, name_end + 3000):
            self.assertEqual(findings(self.compare(both, both[:end], exit=2)), [])
        self.assertEqual(findings(self.compare(both, both[header + 3000 :], exit=2)), [])

    def test_a_method_that_a_cut_log_lacks_is_not_called_uncompiled(self):
        log = fixture("jdk21")
        cut = log[: log.rindex("<print_nmethod")]
        self.assertEqual(findings(self.compare(log, cut, exit=2)), [])


class Perfasm(Dumps):
    def region(self, source, **options):
        return as_region(last_body(self.dump(source)), **options)

    def test_regions_are_judged_on_what_they_show(self):
        add = self.region(ADD)
        self.assertEqual(
            rules(self.compare(add, self.region(CARRIED), exit=1)), ["lost-vectorization"]
        )
        self.assertEqual(findings(self.compare(self.dump(ADD), add)), [])
        report = self.compare(self.region(CARRIED), self.region(CHECKED), exit=1)
        self.assertEqual(
            [(f["rule"], f["line"]) for f in findings(report)], [("new-bounds-check", 4)]
        )

    def test_an_allocation_whose_slow_path_is_not_shown_does_not_pass(self):
        report = self.compare(self.region(CARRIED), self.region(ALLOCATING), exit=2)
        self.assertIn("may allocate", json.dumps(report))

    def test_heat_ranks_the_findings(self):
        old = self.region(ADD, method="K::cool") + self.region(ADD, method="K::hot")
        new = self.region(CARRIED, method="K::cool", heat=0.1)
        new += self.region(CARRIED, method="K::hot", heat=0.7)
        cool, hot = findings(self.compare(old, new, exit=1))
        self.assertAlmostEqual(hot["heat"], cool["heat"] * 7, places=1)
        text = self.run_jitgate("diff", "old.txt", "new.txt", exit=1).stdout
        self.assertLess(text.index("K::hot"), text.index("K::cool"))

    def test_each_benchmark_is_a_case(self):
        def output(*sources):
            title = "# Benchmark: B.run\n# Parameters: (size = {}, kind = a)\n# Fork: 1 of 1\n"
            return "".join(title.format(i) + self.region(s) for i, s in enumerate(sources))

        report = self.compare(output(ADD, ADD), output(ADD, CARRIED), exit=1)
        statuses = {m["case"]: m["status"] for m in report["methods"]}
        self.assertEqual(
            statuses, {"B.run/size=0,kind=a": "identical", "B.run/size=1,kind=a": "changed"}
        )


class LogAlone(Scratch):
    SOURCE = """public class K {
        static int mix(int x) { return (x ^ x >>> 16) * 0x45D9F3B + (x ^ x >>> 7); }
        static int kernel(int x) { return x < 0 ? 0 : mix(x) + Integer.bitCount(x); }
        public static void main(String[] args) {
            for (int i = 0; i < 20000; i++) kernel(i);
            if (Boolean.getBoolean("odd")) kernel(-1);
        }
    }"""

    def log(self, release, name, *flags):
        logging = f"-XX:+UnlockDiagnosticVMOptions -Xbatch -XX:+LogCompilation -XX:LogFile={name}"
        command = [jdk(release) / "bin" / "java", *logging.split(), *flags, "K"]
        subprocess.run(command, cwd=self.dir, check=True, capture_output=True)
        return name

    def test_inlining_intrinsics_and_deoptimizations_are_compared(self):
        source = self.write("K.java", self.SOURCE)
        subprocess.run([jdk(8) / "bin" / "javac", source], check=True)
        worse = "-XX:FreqInlineSize=10 -XX:MaxInlineSize=10 -XX:-UsePopCountInstruction -Dodd=true"
        # With no disassembler, JDK 8 and 11 answer PrintAssembly with headers at most.
        for release, *flags in ((8,), (11, "-XX:+PrintAssembly"), (25,)):
            with self.subTest(release):
                old = self.log(release, "old.log", *flags)
                new = self.log(release, "new.log", *flags, *worse.split())
                report = self.report("diff", "-m", "K::kernel", old, new, exit=1)
                self.assertEqual(rules(report), ["lost-inlining", "lost-intrinsic"])
                (method,) = report["methods"]
                self.assertIn(
                    "it is now deoptimized (unstable_if) at 1 more place", method["notes"]
                )
                page = self.run_jitgate("explain", "-m", "K::kernel", new).stdout
                self.assertRegex(page, r"mix\(\) not inlined: too big(?s:.*)deoptimized \(unstable")


class Threads(Scratch):
    def test_results_do_not_depend_on_their_number(self):
        for name, release in (("old.log", 17), ("new.log", 25)):
            log = fixture(f"jdk{release}")
            self.write(name, "".join(log.replace("Kernels", f"Copy{i}") for i in range(6)))
        for command in (["explain", "new.log"], ["diff", "old.log", "new.log"]):
            one, many = (
                subprocess.run(
                    [JITGATE, *command, "--format", "json", "--jobs", jobs],
                    cwd=self.dir,
                    capture_output=True,
                    check=False,
                ).stdout
                for jobs in ("1", "7")
            )
            self.assertGreater(len(json.loads(one)["methods"]), 50)
            self.assertEqual(one, many)


class Refusals(Scratch):
    def test_a_file_without_code_gets_the_flags(self):
        header = "Compiled method (c2) 1 1 K::kernel (9 bytes)\n"
        header += " main code [0x7f000010,0x7f000020] = 16\n"
        for text in (
            "",
            "we call it twice\nand add 5\n",
            "<hotspot_log>\n</hotspot_log>\n",
            header,
        ):
            saying = ["dump.txt", "-XX:CompileCommand=print", "jitgate capture"]
            self.refuses("explain", self.write("dump.txt", text), saying=saying)

    def test_other_vms_and_architectures_are_named(self):
        row = "  0x0000003f8c001000: "
        samples = {
            "Zing": "# VM version: JDK 17.0.7, Zing 64-Bit Tiered VM, 17.0.7-zing_23.05\n",
            "OpenJ9": "# VM version: JDK 17.0.2, Eclipse OpenJ9 VM, openj9-0.30.0\n",
            "32-bit x86": "  0xb3c0e840: mov    %eax,-0x3000(%esp)\n  0xb3c0e847: push   %ebp\n",
            "RISC-V": f"[Entry Point]\n{row}addi\tsp,sp,-32\n",
            "POWER": "[Disassembling for mach=&apos;powerpc:common64&apos;]\n",
        }
        for name, text in samples.items():
            self.refuses("explain", self.write("dump.txt", text), saying=["dump.txt", name])


@unittest.skipUnless(
    PUBLIC.exists(), "the folder of other people's dumps is not beside the checkout"
)
class Public(Scratch):
    @slow
    def test_every_body_is_found_and_identical_to_itself(self):
        rows = [line.split("\t") for line in (PUBLIC / "SOURCES.tsv").read_text().splitlines()[1:]]
        for name, bodies in ((row[0], int(row[9])) for row in rows if "Zing" not in row[8]):
            with self.subTest(name):
                text = (PUBLIC / name).read_text()
                titles = re.findall(r"Hottest Region \d.*\n(.*?)(?: \(\d+ bytes\))? *\n", text)
                merged = len(titles) - len(set(titles))  # regions of one compilation
                found = self.report("explain", "--all-bodies", PUBLIC / name)["methods"]
                self.assertGreaterEqual(len(found), bodies - merged)
                report = self.report("diff", PUBLIC / name, PUBLIC / name)
                self.assertEqual({m["status"] for m in report["methods"]}, {"identical"})
