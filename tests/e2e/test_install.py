"""The demo, and every way to install, with the checkout deleted."""

import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from shares import only_with
from support import ADD, CARRIED, JITGATE, ONE_CASE, ROOT, Scratch, findings, jdk, program


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done.stdout


class Demo(Scratch):
    def test_the_demo_passes_and_then_fails(self):
        program("javac")
        shown = run(ROOT / "tests/demo.sh", JITGATE, cwd=self.dir, env=self.env)
        self.assertRegex(shown, r"(?s)PASS.*Mixer.java:4: regression.*lost-vectorization")


@only_with("install")
class Installed(Scratch):
    """One plain build from a clone gives a prefix, a tarball, a .deb and the bundle."""

    @classmethod
    def setUpClass(cls):
        cls.top = Path(tempfile.mkdtemp(prefix="e2e-install-"))
        cls.addClassCleanup(shutil.rmtree, cls.top)
        origin, clone = cls.top / "origin.git", cls.top / "clone"
        cls.publish_work_tree(origin)
        run("git", "clone", "-q", origin.as_uri(), clone)
        # Optimizing would take three times as long, and changes nothing that is tested here.
        options = ["-DCMAKE_BUILD_TYPE=None", "-DCMAKE_RULE_MESSAGES=OFF", "-DCMAKE_C_FLAGS=-pipe"]
        run(program("cmake"), "-B", "build", *options, cwd=clone)
        run("cmake", "--build", "build", "--parallel", "2", cwd=clone)
        run("cmake", "--install", "build", "--prefix", cls.top / "first", cwd=clone)
        run("cpack", "-B", cls.top / "packages", cwd=clone / "build")
        run("cmake", "--build", "build", "--target", "bundle", cwd=clone)
        (clone / "build/bundle/jitgate").rename(cls.top / "moved bundle")
        (cls.top / "first").rename(cls.top / "moved prefix")
        for folder in origin, clone, cls.top / "packages/_CPack_Packages":
            shutil.rmtree(folder)

    @staticmethod
    def publish_work_tree(origin):
        """Commits the files as they are now, so that it is they that are tested."""
        run("git", "init", "-q", "--bare", origin)
        git = ["git", "--git-dir", origin, "--work-tree", ROOT, "-c", "commit.gpgsign=false"]
        identity = ["-c", "user.name=jitgate tests", "-c", "user.email=tests@example.invalid"]
        run(*git, "add", "-A", cwd=ROOT)
        run(*git, *identity, "commit", "-q", "-m", "The work tree")

    def assert_works(self, prefix, *files):
        common = ["bash-completion/completions/jitgate", "fish/vendor_completions.d/jitgate.fish"]
        for name in [*common, "jitgate/corpus/jmh/pom.xml", "doc/jitgate/docs/rules.md", *files]:
            self.assertGreater((prefix / "share" / name).stat().st_size, 0)
        self.assert_gates(prefix)

    def assert_gates(self, prefix):
        self.jitgate = prefix / "bin/jitgate"
        jdks = ["--jdk", jdk(8), "--jdk", jdk(25)]
        self.write("K.java", ADD)
        self.write("jitgate.yml", ONE_CASE)
        self.assertIn("2 baselines written", self.run_jitgate("record", *jdks).stdout)
        self.write("K.java", CARRIED)
        found = [(f["rule"], f["line"]) for f in findings(self.report("check", *jdks, exit=1))]
        self.assertEqual(found, [("lost-vectorization", 4)] * 2)

    def test_a_prefix_that_was_moved(self):
        prefix = self.top / "moved prefix"
        self.assert_works(prefix, "man/man1/jitgate.1", "zsh/site-functions/_jitgate")

    def test_the_corpus_through_a_link_to_the_program(self):
        self.jitgate = self.dir / "link"
        self.jitgate.symlink_to(self.top / "moved prefix/bin/jitgate")
        config = self.top / "moved prefix/share/jitgate/jitgate.yml"
        report = self.report("check", "--config", config, "--jdk", jdk(8), "hashing/fnv1a")
        self.assertEqual([method["checked"] for method in report["methods"]], [True])

    def test_the_bundle_needs_only_glibc_and_has_its_licences(self):
        bundle = self.top / "moved bundle"
        self.assert_gates(bundle)
        for_the_jvm = sorted(bundle.glob("lib/jitgate/*"))
        installed = sorted(self.top.glob("moved prefix/lib/jitgate/*"))
        self.assertEqual([path.name for path in for_the_jvm], [path.name for path in installed])

        loaded = dict(re.findall(r"(\S+) => (.*) \(", run("ldd", self.jitgate, *for_the_jvm)))
        carried = {name for name, path in loaded.items() if path.startswith(str(bundle))}
        for name in loaded.keys() - carried:
            self.assertRegex(name, r"^lib(c|m|dl|pthread|resolv|rt)\.so")
        self.assertEqual(carried, {path.name for path in bundle.glob("lib/runtime/*")})
        notice = (bundle / "licenses/NOTICE").read_text()
        licences = dict(re.findall(r"(?m)^  (lib\S+) +(\S+) +\S+=\S+$", notice))
        self.assertEqual(licences.keys(), carried)
        for name in licences.values():
            self.assertRegex((bundle / "licenses" / name).read_text(), "(?i)copyright")

    def test_the_tarball(self):
        (package,) = self.top.glob("packages/jitgate-*.tar.gz")
        with tarfile.open(package) as archive:
            (folder,) = {name.split("/")[0] for name in archive.getnames()}
        run("tar", "-xf", package, cwd=self.dir)
        self.assert_works(self.dir / folder, "man/man1/jitgate.1", "doc/jitgate/LICENSE")

    def test_the_deb(self):
        program("dpkg-shlibdeps")
        (package,) = self.top.glob("packages/jitgate_*.deb")
        run("dpkg-deb", "--extract", package, self.dir)
        debian = [
            "man/man1/jitgate.1.gz",
            "zsh/vendor-completions/_jitgate",
            "doc/jitgate/copyright",
        ]
        self.assert_works(self.dir / "usr", *debian)

        needed = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", self.jitgate))
        self.assertGreaterEqual(len(needed), 7)
        # A name may also be in a package for another architecture, as libm.so.6 is in libc6-i386.
        searches = [run("dpkg-query", "--search", f"*/{name}").splitlines() for name in needed]
        owners = [{line.split(":")[0] for line in lines} for lines in searches]
        field = run("dpkg-deb", "--field", package, "Depends")
        depends = {entry.split()[0] for entry in field.split(",")}
        self.assertTrue(all(depends & packages for packages in owners), (depends, owners))
        self.assertLessEqual(depends, set().union(*owners))
        self.assertIn("jdk-headless", run("dpkg-deb", "--field", package, "Recommends"))
