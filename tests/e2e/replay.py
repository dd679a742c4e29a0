"""Projects whose cases replay a real JVM's log, for tests that need many quick runs."""

import gzip
import json
import subprocess

from support import ROOT, Scratch

PROFILE = "jdk21-x86_64-avx2-g1"


class Replay(Scratch):
    def setUp(self):
        super().setUp()
        self.use_jdk(21)
        self.log = self.dir.parent / "saved.log"
        self.log.write_bytes(gzip.decompress((ROOT / "tests/fixtures/jdk21.log.gz").read_bytes()))

    def configure(self, names, method="Kernels::add"):
        command = [str(ROOT / "bench/replay.sh"), str(self.log)]
        cases = [{"name": name, "command": command, "methods": [method]} for name in names]
        self.write("jitgate.yml", json.dumps({"cases": cases}, indent=1))

    def files_in(self, folder):
        """Every file's contents, and where every link points, by path below the folder."""
        return {
            str(path.relative_to(folder)): path.readlink()
            if path.is_symlink()
            else path.read_bytes()
            for path in folder.rglob("*")
            if path.is_symlink() or path.is_file()
        }

    def store_object(self, kind, data):
        command = ["git", "hash-object", "-w", "--literally", "-t", kind, "--stdin"]
        return subprocess.check_output(command, input=data, cwd=self.dir).decode().strip()

    def store_tree(self, *entries):
        """Takes (mode, name, id), and checks nothing, unlike `git mktree`."""
        rows = [f"{mode} {name}\0".encode() + bytes.fromhex(oid) for mode, name, oid in entries]
        return self.store_object("tree", b"".join(rows))

    def store_commit(self, tree):
        author = "jitgate tests <tests@example.invalid> 0 +0000"
        text = f"tree {tree}\nauthor {author}\ncommitter {author}\n\nMade by hand\n"
        return self.store_object("commit", text.encode())
