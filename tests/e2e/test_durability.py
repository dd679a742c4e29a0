"""Whatever befalls `record`, each baseline is the old or the new one, and the next run works."""

import os
import random
import resource
import shutil
import subprocess
import time

from replay import PROFILE, Replay
from support import ADD, JITGATE, ONE_CASE, ROOT, program

NAMES = ["a", "group/b", "group/c", "other/deep/d"]
OLD, NEW = "Kernels::add", "Kernels::gather"


class Durability(Replay):
    old = new = seconds = None  # the baselines' files, and how long recording takes; made once

    def setUp(self):
        super().setUp()
        self.baselines = self.dir / "baselines"
        if not self.new:
            Durability.old = self.recorded(OLD)
            start = time.monotonic()
            Durability.new = self.recorded(NEW)
            Durability.seconds = time.monotonic() - start
            self.assertFalse(set(self.old.values()) & set(self.new.values()))
        self.configure(NAMES, NEW)
        self.restore_old()

    def recorded(self, method):
        self.configure(NAMES, method)
        self.run_jitgate("record")
        return self.files_in(self.baselines)

    def restore_old(self):
        for name, data in self.old.items():
            self.write(self.baselines / name, data.decode())

    def start_record(self, *args):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([JITGATE, "record", *args], cwd=self.dir, env=self.env, **quiet)

    def count_new(self):
        """Fails unless each baseline is the old one or the new one."""
        now = {name: (self.baselines / name).read_bytes() for name in self.old}
        for name, data in now.items():
            self.assertIn(data, (self.old[name], self.new[name]), name)
        return sum(data == self.new[name] for name, data in now.items())

    def test_a_kill_at_any_moment(self):
        # Nothing can remove the scratch folders of a process that was killed.
        self.env["TMPDIR"] = str(self.dir)
        moments, counts = random.Random(8), set()
        for round_number in range(12):
            self.restore_old()
            with self.start_record("--jobs", "1") as process:
                for _ in range(round_number % len(NAMES)):
                    process.stderr.readline()
                time.sleep(moments.uniform(0, self.seconds / len(NAMES)))
                process.kill()
            counts.add(self.count_new())
        self.assertTrue(
            counts - {0, len(NAMES)}, "no kill came between the first write and the last"
        )
        self.write(self.baselines / PROFILE / "emptied/.jitgate-7-0.tmp", "Half a baseline")
        self.assertEqual(self.recorded(NEW), self.new)
        self.assertFalse((self.baselines / PROFILE / "emptied").exists())

    def test_a_baseline_is_never_written_in_place(self):
        name = next(iter(self.old))
        os.link(self.baselines / name, self.dir / "held")
        self.assertEqual(self.recorded(NEW), self.new)
        self.assertEqual((self.dir / "held").read_bytes(), self.old[name])

    def test_litter_under_the_same_process_id_is_no_obstacle(self):
        script = 'touch .jitgate-$$-0.tmp && exec "$0" normalize -o listing "$1"'
        snapshot = ROOT / "tests/compat/format1/unsteady.jit"
        subprocess.run(["sh", "-c", script, JITGATE, snapshot], cwd=self.dir, check=True)
        self.assertIn("Flip::kernel", (self.dir / "listing").read_text())

    def test_several_at_once(self):
        shutil.copy(self.dir / "jitgate.yml", self.dir / "copy.yml")
        self.write(self.baselines / PROFILE / "group/gone.jit", "Its case is gone.")
        running = [self.start_record("--config", name) for name in ["copy.yml", "jitgate.yml"] * 2]
        while any(process.poll() is None for process in running):
            self.count_new()
            time.sleep(0.005)
        for process in running:
            said = process.communicate()[1]
            self.assertEqual(process.returncode, 0, said)
        self.assertEqual(self.files_in(self.baselines), self.new)

    def test_a_write_that_fails_halfway(self):
        half = min(map(len, self.new.values())) // 2
        done = self.run_jitgate(
            "record",
            exit=2,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (half, half)),
        )
        self.assertIn("a.jit: cannot write it: File too large", done.stderr)
        self.assertEqual(self.files_in(self.baselines), self.old)

    def on_small_disk(self, folder, kib, script):
        """Runs a script with `folder` as a file system of its own, which only the script sees."""
        unshare = [program("unshare"), "--map-root-user", "--mount"]
        if subprocess.run([*unshare, "mount", "-t", "tmpfs", "x", folder], check=False).returncode:
            self.skipTest("this kernel lets no user mount a tmpfs")
        script = f'mount -t tmpfs -o size={kib}k small "$1" && {script}'
        command = [*unshare, "sh", "-c", script, JITGATE, folder]
        options = {"cwd": self.dir, "env": self.env, "capture_output": True, "text": True}
        return subprocess.run(command, check=False, **options)

    def test_a_full_disk_under_the_baselines(self):
        shutil.copytree(self.baselines, self.dir / "before")
        script = """cp -r before/. baselines && ! cat /dev/zero >baselines/filler
            "$0" record; echo "full: $?"; rm baselines/filler; cp -r baselines when-full
            "$0" record; echo "with room: $?"; cp -r baselines with-room"""
        done = self.on_small_disk(self.baselines, 256, script)
        self.assertRegex(done.stdout, "(?s)full: 2.*with room: 0")
        self.assertIn("a.jit: cannot write it: No space left on device", done.stderr)
        self.assertEqual(self.files_in(self.dir / "when-full"), self.old)
        self.assertEqual(self.files_in(self.dir / "with-room"), self.new)

    def test_a_full_disk_under_the_jvms_log(self):
        self.write("K.java", ADD)
        self.write(
            "jitgate.yml", ONE_CASE.replace("add", "a") + "  - {name: b, command: java K.java}\n"
        )
        done = self.on_small_disk(self.tmp, 128, '"$0" record --jobs 1')
        self.assertEqual(done.returncode, 2, done.stdout)
        self.assertEqual(done.stderr.count("cut short, as when the disk is full"), 2, done.stderr)
        self.assertEqual(self.files_in(self.baselines), self.old)
