"""Whatever names and links a pull request brings, nothing outside jitgate's folders changes."""

import os
import shutil

from replay import PROFILE, Replay

FILE, LINK, FOLDER = "100644", "120000", "40000"


class Hostile(Replay):
    def setUp(self):
        super().setUp()
        self.outside = self.dir.parent / "outside"
        self.baselines = self.dir / "baselines"
        for folder in self.outside, self.dir / "src":
            for name in "add.jit", ".jitgate-1-0.tmp", f"{PROFILE}/gone.jit", "group/gone.jit":
                self.write(folder / name, "Not jitgate's.")
        self.configure(["add"])
        self.before = self.everything_else()

    def everything_else(self):
        ours = tuple(f"{self.dir.name}/{name}" for name in ("baselines", "jitgate.yml", ".git/"))
        files = self.files_in(self.dir.parent)
        return {name: data for name, data in files.items() if not name.startswith(ours)}

    def tearDown(self):
        self.assertEqual(self.everything_else(), self.before)
        super().tearDown()

    def link(self, path, target):
        if self.baselines.is_symlink():
            self.baselines.unlink()
        shutil.rmtree(self.baselines, ignore_errors=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.symlink_to(target)

    def test_case_names_stay_below_their_profile(self):
        names = [
            "../../../outside/add",
            str(self.outside / "add"),
            "..",
            ".git/hooks/x",
            "a\\..\\b\nc",
            "n" * 300,
            "jmh/a.Bench.run/path=../../../../../outside/add",  # as a parameter's value names it
        ]
        self.configure(names)
        self.run_jitgate("record")
        self.assertEqual(len(self.files_in(self.baselines / PROFILE)), len(names))
        self.assertEqual([m["status"] for m in self.report("check")["methods"]], ["identical"] * 7)

    def test_a_link_in_place_of_a_folder_is_refused(self):
        self.configure(["group/add"])
        for target in self.outside, self.dir / "src", self.outside / "missing":
            for folder in (
                self.baselines,
                self.baselines / PROFILE,
                self.baselines / PROFILE / "group",
            ):
                self.link(folder, target)
                self.refuses("record", saying=[f"{folder.name} is a link", "Replace it"])

    def test_a_link_in_place_of_a_baseline_is_replaced(self):
        pipe = self.outside / "pipe"
        os.mkfifo(pipe)
        reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        baseline = self.baselines / PROFILE / "add.jit"
        for target in self.outside / "add.jit", self.outside / "missing", pipe:
            self.link(baseline, target)
            self.run_jitgate("record", timeout=300)
            self.assertFalse(baseline.is_symlink())
        self.assertEqual(os.read(reader, 100), b"")

    def test_removing_old_baselines_follows_no_link(self):
        self.link(self.baselines / "jdk17-x86_64-avx2-g1", self.outside)
        (self.baselines / PROFILE).mkdir()
        (self.baselines / PROFILE / "group").symlink_to(self.outside / "group")
        (self.baselines / PROFILE / "gone.jit").symlink_to(self.outside / "add.jit")
        self.assertIn("1 removed", self.run_jitgate("record").stdout)

    def test_what_a_baseline_says_chooses_no_file(self):
        self.run_jitgate("record")
        baseline = self.baselines / PROFILE / "add.jit"
        good = baseline.read_text()
        hostile = good.replace("case=add", "case=../../../outside/add")
        hostile = hostile.replace(
            f"profile={PROFILE}", "profile=jdk21-x86_64-avx2-../../../outside"
        )
        lowered = f'lowered "K::f -XX:LogFile={self.outside}/x $(touch {self.outside}/y)"'
        baseline.write_text(hostile.replace("\nmethod", f"\n{lowered}\nmethod"))
        self.run_jitgate("check")
        self.configure(["add"], method="Kernels::gather")
        self.run_jitgate("record")
        self.assertEqual(list(self.files_in(self.baselines)), [f"{PROFILE}/add.jit"])

    def test_a_tree_with_odd_names_is_not_checked_out(self):
        self.commit()
        blob = self.store_object("blob", b"Overwritten.")
        folder = self.store_tree((FILE, "add.jit", blob))
        to_folder, to_file, to_nothing = (
            self.store_object("blob", bytes(self.outside / name))
            for name in (".", "add.jit", "new")
        )
        for entries in [
            [(FOLDER, "..", folder)],
            [(FOLDER, ".", folder)],
            [(FOLDER, ".Git", folder)],
            [(FILE, "../../outside/add.jit", blob)],
            [(FILE, self.outside / "add.jit", blob)],
            [(LINK, "twice", to_folder), (FOLDER, "twice", folder)],
            [(LINK, "twice", to_file), (FILE, "twice", blob)],
            [(LINK, "twice", to_nothing), (FILE, "twice", blob)],
            [(LINK, "twice", to_nothing), (FOLDER, "twice", folder)],
        ]:
            with self.subTest(entries):
                commit = self.store_commit(self.store_tree(*entries))
                self.refuses("check", "--against", commit, saying=["unsafe path", "git fsck"])

    def test_removing_a_checkout_follows_no_link(self):
        (self.dir / "jitgate.yml.link").symlink_to(self.outside)
        self.commit()
        self.run_jitgate("check", "--against", "HEAD")
