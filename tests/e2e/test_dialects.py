"""The same code gives the same fingerprints, whichever disassembler printed it."""

import gzip
import itertools
import os
import re
import shutil
import subprocess
from pathlib import Path

from dialects import DIALECTS, objdump, rewrite
from shares import slow, with_build
from support import (
    ADD,
    CARRIED,
    JITGATE,
    ONE_CASE,
    ROOT,
    Scratch,
    jdk,
    missing,
    program,
    rules,
    unpacked,
)

FIXTURES = ROOT / "tests" / "fixtures"
BASE = 0x7F0000001000


def fixture(name):
    return gzip.decompress((FIXTURES / f"{name}.log.gz").read_bytes()).decode("latin-1")


def dump_of(rows, size):
    """A body whose rows are pairs of an offset and a text."""
    header = "Compiled method (c2) 1 1 K::kernel (9 bytes)\n"
    header += f" main code [{BASE:#018x},{BASE + size:#018x}] = {size}\n"
    return header + "".join(f"  {BASE + at:#018x}: {text}\n" for at, text in rows)


def hex_dump(code):
    return dump_of(
        ((at, code[at : at + 16].hex(" ", -2)) for at in range(0, len(code), 16)), len(code)
    )


def assembled_avx512(folder):
    subprocess.run([program("as"), "-o", folder / "a.o", FIXTURES / "avx512.s"], check=True)
    copy = [program("objcopy"), "-O", "binary", "-j", ".text", "a.o", "a.bin"]
    subprocess.run(copy, cwd=folder, check=True)
    return (folder / "a.bin").read_bytes()


def every_evex_opcode():
    """Each opcode with xmm1, xmm2 or no second source, and xmm3 or [rbx+rbx+1 unit]."""
    fields = itertools.product((1, 2, 3, 5, 6), range(4), (0, 1), range(256), (2, 0), (0, 1, 2))
    for opcode_map, prefix, wide, opcode, source, length in fields:
        operands = b"\x4c\x1b\x01" if length else b"\xcb"
        second = wide << 7 | (~source & 15) << 3 | 4 | prefix
        yield bytes([0x62, 0xF0 | opcode_map, second, length << 5 | 8, opcode]) + operands + b"\x90"


class Dialects(Scratch):
    def fingerprints(self, name, text):
        methods = self.report("explain", self.write(name, text))["methods"]
        self.assertEqual([m["method"] for m in methods if m["undecoded"] or "missing" in m], [])
        return {(m["method"], m["osr"]): m["fingerprint"] for m in methods}

    def instructions(self, text):
        listing = self.run_jitgate("normalize", self.write("dump.txt", text)).stdout
        return re.findall(r"^    (.*)", listing, re.M)

    def test_objdump_and_llvm_agree_with_the_bytes(self):
        for release in (8, 11, 17, 21, 25):
            log = fixture(f"jdk{release}")
            expected = self.fingerprints("bytes.log", log)
            self.assertGreaterEqual(len(expected), 9)
            for dialect in DIALECTS:
                with self.subTest(release=release, dialect=dialect):
                    self.assertEqual(self.fingerprints("text.log", rewrite(log, dialect)), expected)

    def test_bare_hex_agrees_with_a_log_from_the_plugin(self):
        for release in (17, 25):
            hex_log = fixture(f"jdk{release}-hex")
            bare = re.sub(r"(?m)^<.*\n", "", hex_log[hex_log.index("Compiled method") :])
            expected = self.fingerprints("bytes.log", fixture(f"jdk{release}"))
            self.assertEqual(self.fingerprints("hex.txt", bare), expected)

    def assert_reads_like_objdump(self, code):
        ours = self.instructions(hex_dump(code))
        for intel in (False, True):
            theirs = objdump(code, intel)
            self.assertEqual(len(ours), len(theirs))
            self.assertEqual(self.instructions(dump_of(theirs.items(), len(code))), ours)

    def test_assembled_avx512(self):
        self.assert_reads_like_objdump(assembled_avx512(self.dir))

    def test_later_vex_extensions(self):
        gfni, others = "c4e3f5cec200 c4e3f1cfc200 c4e275cfc2", "c4e27552c2 c4e275dcc2 c4e27d5a06"
        self.assert_reads_like_objdump(bytes.fromhex(f"{gfni} {others} c4e37544c211 c3"))
        old = self.write("old.txt", hex_dump(bytes.fromhex(f"{gfni} 9090 c3")))
        new = self.write("new.txt", hex_dump(bytes.fromhex("c4e27500c2 9090 c3")))
        notes = self.report("diff", old, new)["methods"][0]["notes"]
        self.assertIn("only the old code has GFNI instructions", " ".join(notes))

    @slow
    def test_every_avx512_opcode_that_objdump_knows(self):
        # Xeon Phi's, complex arithmetic, and memory forms that only objdump allows.
        unwanted = re.compile(r"v4|vp4|vexp2|28[ps]|2inter|pf[01]|m(ul|add)c|(2m|m2.|m[bw]2.) .*\(")
        slot = 16
        candidates = list(every_evex_opcode())
        texts = objdump(b"".join(code.ljust(slot, b"\x90") for code in candidates))
        known = []
        for index, code in enumerate(candidates):
            text = texts.get(index * slot, "bad")
            if "bad" not in text and not unwanted.search(text):
                known.append(code if "$" in text else code[:-1])
        self.assertGreater(len(known), 2000)
        self.assert_reads_like_objdump(b"".join(known) + b"\xc3")


class OtherPlugins(Scratch):
    def test_fcml(self):
        library = next(Path("/usr/lib").glob("*/libhsdis.so.0"), None) or missing("FCML's hsdis")
        (self.dir / "hsdis-amd64.so").symlink_to(library)
        subprocess.run(
            [jdk(11) / "bin" / "javac", "-d", self.dir, FIXTURES / "Kernels.java"], check=True
        )
        flags = """-XX:+UnlockDiagnosticVMOptions -XX:-TieredCompilation -Xbatch -XX:UseAVX=2
            -XX:CompileCommand=dontinline,Kernels.* -XX:CompileCommand=exclude,Kernels.main
            -XX:+PrintAssembly""".split()

        def dump(name, plugins, *more):
            with open(self.dir / name, "w") as file:
                command = [jdk(11) / "bin" / "java", *flags, *more, "-cp", self.dir, "Kernels"]
                env = {**self.env, "LD_LIBRARY_PATH": str(plugins)}
                subprocess.run(command, env=env, stdout=file, stderr=file, check=True)
            return name

        ours = dump("bytes.txt", JITGATE.parent / "plugin")
        for syntax in ("att", "intel"):
            theirs = dump(f"{syntax}.txt", self.dir, f"-XX:PrintAssemblyOptions={syntax}")
            methods = self.report("diff", "-m", "Kernels::*", ours, theirs)["methods"]
            self.assertGreaterEqual(len(methods), 9)
            self.assertEqual({m["status"] for m in methods}, {"identical"})

    def jdk_with_its_own_hsdis(self):
        def link_or_copy(source, target):
            try:
                os.link(source, target)
            except OSError:
                shutil.copy2(source, target)

        home = self.dir.parent / "jdk"
        shutil.copytree(jdk(21), home, symlinks=True, copy_function=link_or_copy)
        plugin = JITGATE.parent / "tests" / "text_plugin.so"
        shutil.copy(plugin, next(home.rglob("libjvm.so")).with_name("hsdis-amd64.so"))
        return home

    def test_a_jdk_whose_own_hsdis_wins(self):
        own = self.jdk_with_its_own_hsdis()
        self.write("K.java", ADD)
        self.write("jitgate.yml", ONE_CASE)
        self.run_jitgate("record", "--jdk", own)
        (baseline,) = self.dir.glob("baselines/*/add.jit")
        text = unpacked(baseline)
        self.assertRegex(text, r'\Ajitgate baseline 3\n(?s:.*)text \d+ "vpaddd')
        self.run_jitgate("capture", "--jdk", own, "--case", "add", "-o", "again.jit")
        rows = re.compile(r'^ *(text \d+ (?:"[^"]*"|\S+))', re.M)
        again = (self.dir / "again.jit").read_text()
        self.assertEqual(rows.findall(again[: again.index("end-method")]), rows.findall(text))
        stock = self.report("check", "--jdk", jdk(21))
        self.assertEqual([m["status"] for m in stock["methods"]], ["identical"])
        self.write("K.java", CARRIED)
        self.assertEqual(rules(self.report("check", "--jdk", own, exit=1)), ["lost-vectorization"])


@with_build("build-capstone5")
class OtherCapstone(Scratch):
    other = ROOT / "build-capstone5" / "jitgate"

    def setUp(self):
        if not self.other.exists():
            missing("the build on Capstone 5")
        super().setUp()

    def test_each_build_checks_the_other_ones_baseline(self):
        self.use_jdk(21)
        self.write("K.java", ADD)
        self.write("jitgate.yml", ONE_CASE)
        for recorder, checker in itertools.permutations((JITGATE, self.other)):
            shutil.rmtree(self.dir / "baselines", ignore_errors=True)
            run = {"cwd": self.dir, "env": self.env, "capture_output": True, "text": True}
            subprocess.run([recorder, "record"], check=True, **run)
            checked = subprocess.run([checker, "check", "--format", "json"], check=True, **run)
            self.assertIn('"status": "identical"', checked.stdout)
            self.assertNotIn('"rule"', checked.stdout)

    def test_both_builds_name_avx512_alike(self):
        dump = self.write("dump.txt", hex_dump(assembled_avx512(self.dir)))
        theirs = subprocess.check_output([self.other, "normalize", dump], text=True)
        self.assertEqual(self.run_jitgate("normalize", dump).stdout, theirs)
