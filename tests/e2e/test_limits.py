"""Input past each limit is refused with its name, by a process that has little memory."""

import os
import resource
import zlib

from replay import PROFILE, Replay
from support import JITGATE, ONE_CASE

CAP_MIB = 400
FILE, FOLDER = "100644", "40000"


class Limits(Replay):
    is_sanitized = b"__asan_init" in JITGATE.read_bytes()

    def run_jitgate(self, *args, **options):
        # AddressSanitizer reserves terabytes of addresses, so it has to watch the memory itself.
        if self.is_sanitized:
            self.env["ASAN_OPTIONS"] = (
                f"hard_rss_limit_mb={CAP_MIB}:max_allocation_size_mb={CAP_MIB}"
            )
        else:
            cap = (CAP_MIB << 20, CAP_MIB << 20)
            options["preexec_fn"] = lambda: resource.setrlimit(resource.RLIMIT_DATA, cap)
        return super().run_jitgate(*args, **options)

    def write_sparse(self, name, size):
        os.truncate(self.write(name, ""), size)

    def test_a_config_that_is_too_large_or_endless(self):
        self.write_sparse("jitgate.yml", 8 << 30)
        self.refuses("check", saying=["jitgate.yml: it is larger than the limit of 4 MiB"])
        self.refuses("check", "--config", "/dev/zero", saying=["the limit of 4 MiB"])

    def test_yaml_that_nests_or_multiplies(self):
        laughs = "a0: &a0 [lol]\n" + "".join(
            f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 10)}]\n" for i in range(20)
        )
        many_cases = "".join(
            f"  - {{name: c{i}, source: K.java, env: {{A: b}}}}\n" for i in range(999)
        )
        for text, phrase in [
            (
                "cases: " + "[" * 1_000_000,
                "jitgate.yml:1: this is nested deeper than the limit of 32",
            ),
            ("- " * 1_000_000, "nested deeper than the limit of 32"),
            ("cases: &self [*self]", "through aliases, this is nested deeper"),
            (laughs, "aliases written out, the file is larger than the limit of 32 MiB"),
            (f"a: &a {'x' * 1_000_000}\ncases: [{'*a,' * 1000}]", "the limit of 32 MiB"),
            (
                "".join(f"- &a{i} x\n" for i in range(200_000)),
                "jitgate.yml:1001: there are more anchors",
            ),
            ("".join(f"%TAG !t{i}! x\n" for i in range(200_000)), "the limit of 1000"),
            ("- &a x\n" + "- *a\n" * 500_000, "more aliases than the limit of 100000"),
            (f"jvm_args: [{'x,' * 10_000}]\ncases:\n{many_cases}", "inherit more `jvm_args`"),
        ]:
            with self.subTest(phrase):
                self.write("jitgate.yml", text)
                self.refuses("check", saying=["jitgate.yml:", phrase])

    def test_thousands_of_cases_that_share_an_anchor_are_within_the_limits(self):
        first = ONE_CASE.replace("methods: ", "methods: &shared ")
        rest = "".join(
            f"  - {{name: c{i}, source: K.java, methods: *shared}}\n" for i in range(3000)
        )
        self.write("jitgate.yml", first + rest)
        self.assertIn("K.java: cannot read it", self.run_jitgate("check", "c2999", exit=2).stdout)

    def test_a_report_that_is_too_large_or_deep(self):
        self.write_sparse("large.json", 8 << 30)
        self.refuses(
            "merge", "large.json", saying=["large.json: it is larger than the limit of 256"]
        )
        self.refuses("merge", "/dev/zero", saying=["the limit of 256 MiB"])
        self.write("deep.json", "[" * 100_000)
        self.refuses("merge", "deep.json", saying=["deep.json", "nesting than the limit of 64"])
        self.write("wide.json", "[" + "{}," * 4_100_000 + "{}]")
        self.refuses("merge", "wide.json", saying=["wide.json", "values than the limit of 8000000"])
        self.write("text.json", '["\\"' + "[" * 100 + '"]')
        self.refuses("merge", "text.json", saying=["not a whole report"])

    def test_a_baseline_that_is_too_large_or_a_device(self):
        self.configure(["add"])
        name = f"baselines/{PROFILE}/add.jit"
        self.write_sparse(name, 8 << 30)
        self.assertIn("limit of 256 MiB", self.run_jitgate("check", exit=2).stdout)
        (self.dir / name).unlink()
        (self.dir / name).symlink_to("/dev/zero")
        self.assertIn("add.jit: it is not a plain file", self.run_jitgate("check", exit=2).stdout)

    def store_blob_that_claims(self, size):
        """Only its header is there, so it can be refused only if it is not unpacked."""
        oid = f"{size:040x}"
        path = self.dir / ".git/objects" / oid[:2] / oid[2:]
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(zlib.compress(f"blob {size}\0".encode() + bytes(4096)))
        return oid

    def test_a_blob_that_is_too_large(self):
        self.configure(["add"])
        self.commit()
        tree = self.store_tree((FILE, "add.jit", self.store_blob_that_claims(2 << 30)))
        tree = self.store_tree((FOLDER, "baselines", self.store_tree((FOLDER, PROFILE, tree))))
        commit = self.store_commit(tree)
        name = f"{commit}:baselines/{PROFILE}/add.jit"
        message = f"{name}: it is larger than the limit of 256 MiB"
        self.assertIn(message, self.run_jitgate("check", "--base", commit, exit=2).stdout)
        self.refuses("explain", name, saying=[message])
        self.refuses(
            "check", "--against", commit, saying=["file larger than the limit of 1024 MiB"]
        )

    def test_a_tree_that_unpacks_without_end(self):
        self.configure(["add"])
        self.commit()

        def nested(blob, width, depth):
            entry = (FILE, blob)
            for _ in range(depth):
                entry = (FOLDER, self.store_tree(*[(entry[0], i, entry[1]) for i in range(width)]))
            return self.store_commit(entry[1])

        small = self.store_object("blob", b"lol")
        for commit, phrase in [
            (nested(small, 10, 12), "more files than the limit of 2000000"),
            (
                nested(self.store_blob_that_claims(1 << 29), 10, 2),
                "more data than the limit of 32 GiB",
            ),
            (nested(small, 1, 258), "folders deeper than the limit of 256"),
        ]:
            self.refuses("check", "--against", commit, saying=[commit, phrase])

    def test_a_dump_with_an_endless_line(self):
        self.refuses("explain", "/dev/zero", saying=["/dev/zero", "longer than 16 MiB"])

    def test_a_dump_that_unpacks_without_end(self):
        packer = zlib.compressobj(wbits=31)
        block = (b"x" * 4095 + b"\n") * 256
        bomb = b"".join(packer.compress(block) for _ in range(100)) + packer.flush()
        (self.dir / "bomb.gz").write_bytes(bomb * 100)
        self.refuses("explain", "bomb.gz", saying=["bomb.gz", "100 times its size"])

    def test_a_method_larger_than_hotspot_makes(self):
        base, row = 0x7F0000000000, "9090 9090 | " * 8
        for size in (300_000, 2_000_000):
            rows = "".join(f"{base + at:#x}: {row}\n" for at in range(0, size, 32))
            self.write("huge.txt", "[MachCode]\n" + rows)
            self.refuses("explain", "huge.txt", saying=["huge.txt", "262,144 instructions"])
