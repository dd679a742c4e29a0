"""Repositories as teams have them: with submodules, of another user, partial, in newer formats."""

import os
import shutil
import subprocess
import unittest

from replay import PROFILE, Replay

NOBODY = 65534
BASELINE = f"baselines/{PROFILE}/add.jit"


class Repository(Replay):
    def setUp(self):
        super().setUp()
        self.home = self.dir.parent / "home"
        self.home.mkdir()
        self.env = {k: v for k, v in self.env.items() if not k.startswith(("GIT_", "SUDO_"))}
        self.env.update(HOME=str(self.home), XDG_CONFIG_HOME=str(self.home / ".config"))
        self.env["GIT_CONFIG_NOSYSTEM"] = "1"
        self.configure(["add"])
        self.run_jitgate("record")

    def build_needs(self, command):
        config = (self.dir / "jitgate.yml").read_text()
        self.write("jitgate.yml", config.replace("{", f'{{"build": "{command}",', 1))


class Formats(Repository):
    def test_sha256_is_named(self):
        self.git("init", "-q", "-b", "main", "--object-format=sha256")
        self.commit()
        self.git("worktree", "add", "-q", "../linked")
        for folder in self.dir, self.dir.parent / "linked":
            self.dir = folder
            self.refuses("check", "--base", "main", saying=["SHA-256", "git worktree add"])
            self.run_jitgate("check")

    def test_reftable_is_named(self):
        self.commit()
        self.git("config", "core.repositoryformatversion", 1)
        self.git("config", "extensions.refStorage", "reftable")
        self.refuses("check", "--base", "main", saying=["reftable", "git refs migrate"])


@unittest.skipUnless(os.geteuid() == 0, "only root can give a folder away")
class AnotherUser(Repository):
    def test_it_is_trusted_exactly_where_git_trusts_it(self):
        self.commit()
        subprocess.run(["chown", "-R", str(NOBODY), self.dir], check=True)
        self.refuses("explain", f"main:{BASELINE}", saying=["another user", "--add safe.directory"])
        in_variables = {"COUNT": "1", "KEY_0": "safe.directory", "VALUE_0": "*"}
        verdicts = set()
        for values, variables in [
            (["*"], {}),
            ([self.dir], {}),
            (["/elsewhere"], {}),
            (["*", ""], {}),
            ([f"{self.dir.parent}/*"], {}),
            ([], {f"GIT_CONFIG_{name}": value for name, value in in_variables.items()}),
            ([], {"SUDO_UID": str(NOBODY)}),
        ]:
            lines = "".join(f"directory = {value}\n" for value in values)
            (self.home / ".gitconfig").write_text(f"[safe]\n{lines}")
            env = {**self.env, **variables}
            git = subprocess.run(
                ["git", "log"], cwd=self.dir, env=env, capture_output=True, check=False
            )
            verdicts.add(git.returncode)
            with self.subTest(values=values, variables=variables):
                self.run_jitgate("explain", f"main:{BASELINE}", env=env, exit=git.returncode and 2)
        self.assertEqual(len(verdicts), 2)


class PartialClones(Repository):
    def setUp(self):
        super().setUp()
        self.build_needs("test -s src/kept")
        self.write("src/kept", "text")
        self.base = self.commit()
        shutil.rmtree(self.dir / "baselines")
        self.write("src/kept", "other text")
        self.commit()
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.origin = self.dir

    def clone(self, name, *options):
        self.dir = self.origin.parent / name
        self.git("clone", "-q", *options, self.origin.as_uri(), self.dir, cwd=self.origin)

    def test_what_was_left_out_is_fetched(self):
        for kind in "blob:none", "tree:0":
            for option in "--base", "--against":
                with self.subTest(kind=kind, option=option):
                    self.clone(kind + option, f"--filter={kind}", "--sparse")
                    methods = self.report("check", option, self.base)["methods"]
                    self.assertEqual([method["status"] for method in methods], ["identical"])

    def test_what_cannot_be_fetched_is_not_taken_for_absent(self):
        for kind in "blob:none", "tree:0":
            self.clone(kind, f"--filter={kind}")
            self.git("remote", "set-url", "origin", self.home.as_uri())
            self.run_jitgate("record")
            for option in "--base", "--against":
                done = self.run_jitgate("check", option, self.base, exit=2)
                self.assertIn("partial clone lacks files", done.stdout + done.stderr)


class SparseCheckouts(Repository):
    def test_baselines_that_are_left_out_are_not_taken_for_absent(self):
        self.commit()
        self.git("sparse-checkout", "set", "--sparse-index", "src")
        for base in (), ("--base", "main"):
            self.refuses("check", *base, saying=["git sparse-checkout add baselines"])
        self.run_jitgate("check", "--against", "main")
        self.git("sparse-checkout", "add", "baselines")
        self.run_jitgate("check", "--base", "main")


class Submodules(Repository):
    def add_submodule(self, holder, name, path):
        source = self.home / name
        self.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", "--name", name,
                 source, path, cwd=holder)  # fmt: skip

    def commit_version(self, folder, version):
        folder.mkdir(exist_ok=True)
        (folder / "version").write_text(version)
        for command in ["init", "-q"], ["add", "-A"], ["commit", "-qm", version]:
            self.git(*command, cwd=folder)

    def setUp(self):
        super().setUp()
        self.commit()
        for name in "inner", "outer":
            self.commit_version(self.home / name, "old")
        self.add_submodule(self.dir, "outer", "libs/a")
        self.add_submodule(self.dir / "libs/a", "inner", "b")
        self.commit_version(self.dir / "libs/a", "old")
        self.build_needs("grep -q old libs/a/version && grep -q old libs/a/b/version")
        self.base = self.commit()

    def test_the_base_is_built_with_its_own_commits_of_them(self):
        self.commit_version(self.dir / "libs/a/b", "new")
        self.commit_version(self.dir / "libs/a", "new")
        self.commit()
        self.run_jitgate("check", "--against", self.base)
        self.git("rm", "-rqf", "libs/a")
        self.run_jitgate("check", "--against", self.base)

    def test_a_commit_that_was_not_fetched_is_named(self):
        absent = "1" * 40
        self.git("update-index", "--cacheinfo", f"160000,{absent},libs/a")
        self.git("commit", "-qm", "Move the submodule")
        self.refuses("check", "--against", "HEAD", saying=["libs/a", f"fetch origin {absent}"])

    def test_baselines_in_one_are_not_taken_for_absent(self):
        self.git("rm", "-rq", "baselines")
        self.add_submodule(self.dir, "inner", "baselines")
        self.run_jitgate("record")
        self.git("commit", "-qm", "Keep the baselines apart")
        self.refuses("check", "--base", "HEAD", saying=["submodule", "--against"])

    def test_one_that_was_never_cloned_is_empty_as_in_the_work_tree(self):
        self.configure(["add"])
        self.build_needs("rmdir libs/a")
        self.commit()
        self.git("clone", "-q", ".", "../clone")
        self.dir = self.dir.parent / "clone"
        self.run_jitgate("check", "--against", "HEAD")
