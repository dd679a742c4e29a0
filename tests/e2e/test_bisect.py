"""Searching JDKs, commits and flags, and the matrix."""

import os
import shlex
import subprocess

from shares import slow
from support import ADD, CARRIED, JITGATE, ONE_CASE, ROOT, Scratch, jdk

SUM_AND_DIFF = ["-m", "SumAndDiff::kernel", ROOT / "tests/jdks/SumAndDiff.java"]
REMAINDER = ["-m", "UnsignedRemainder::kernel", ROOT / "tests/jdks/UnsignedRemainder.java"]

# A real JDK that passes for an early build of 21, when it is asked and in its log.
EARLY_JAVA = """\
#!/bin/sh
if [ "$1" = -XshowSettings:properties ]; then
    printf ' java.%s\\n' 'home = {home}' 'version = 21-ea' 'runtime.version = {said}'
    exit
fi
"{real}/bin/java" "$@" || exit
for word; do
    case $word in -XX:LogFile=*) log=${{word#*=}} ;; esac
done
sed -i 's/({version}/(21/g' "${{log%/*}}"/*.log
"""


def jdks(*versions):
    return [word for version in versions for word in ("--jdk", jdk(version))]


def steps(report):
    return [(t["last_good"], t["first_bad"], t["mended_in"]) for t in report["transitions"]]


class Searching(Scratch):
    def setUp(self):
        super().setUp()
        self.use_jdk(21)
        self.env["XDG_CACHE_HOME"] = str(self.dir.parent / "cache")


class Jdks(Searching):
    def test_an_update_release_is_found_and_nothing_is_captured_twice(self):
        search = [*jdks("21.0.5", 21, "22.0.1", "21.0.2", "21.0.4"), *SUM_AND_DIFF]
        report = self.report("bisect", *search)
        self.assertEqual(steps(report), [("21.0.4", "21.0.5", "22.0.1")])
        [loss] = report["transitions"]
        self.assertEqual([f["rule"] for f in loss["findings"]], ["lost-vectorization"])
        self.run_jitgate(*shlex.split(loss["reproduce"])[1:], exit=1)

        again = self.report("bisect", "--rule", "new-lock", *search)
        self.assertEqual((steps(again), again["reused"]), ([], again["captures"]))
        fix = self.run_jitgate("bisect", "--fix", "--report=markdown=fix.md", *search).stdout
        self.assertIn("Better in JDK 22.0.1; last bad: JDK 21.0.10", fix)
        self.assertRegex(
            (self.dir / "fix.md").read_text(), r"(?s)Better in.*#### 🚀.*`jitgate diff "
        )

    @slow
    def test_a_loss_is_reported_though_the_ends_agree_and_a_broken_jdk_widens_it(self):
        broken = self.write("jdks/20/bin/java", "#!/bin/sh\necho no heap; exit 1\n")
        broken.chmod(0o755)
        self.write("jdks/20/release", 'JAVA_VERSION="20.0.1"\n')
        for release in (17, 21, 25):
            (self.dir / "jdks" / str(release)).symlink_to(jdk(release))
        report = self.report("bisect", "--jdk", "jdks", *REMAINDER)
        self.assertEqual(steps(report), [("17.0.18", "21.0.10", "25.0.2")])
        self.assertEqual(report["transitions"][0]["untested"], ["20.0.1"])
        self.assertIn("no heap", report["skipped"][0]["reason"])

    @slow
    def test_early_builds_are_searched_by_their_numbers(self):
        # Folders in the wrong order. One release file has the build, and one JVM must be asked.
        for folder, version, release, said in [
            ("b", "21.0.4", 'JAVA_RUNTIME_VERSION="21-ea+9-800"\n', ""),
            ("a", "21.0.5", "", "21-ea+10-900"),
        ]:
            home = self.dir / "jdks" / folder
            self.write(home / "release", f'JAVA_VERSION="21"\n{release}')
            script = EARLY_JAVA.format(real=jdk(version), home=home, version=version, said=said)
            self.write(home / "bin/java", script).chmod(0o755)
            (home / "bin/javac").symlink_to(jdk(version) / "bin/javac")
        report = self.report("bisect", "--jdk", "jdks", *SUM_AND_DIFF)
        self.assertEqual(steps(report), [("21.0.0-ea+9", "21.0.0-ea+10", None)])

    def test_an_edited_source_is_not_answered_from_the_cache(self):
        for source in (ADD, CARRIED):
            self.write("K.java", source)
            self.assertEqual(self.report("bisect", *jdks(17, 21), "K.java")["reused"], 0)

    def test_missing_jdks_are_installed_only_when_asked(self):
        self.env |= {"HOME": str(self.dir), "PATH": str(self.dir)}
        self.refuses("bisect", "--jdk", "9..10", *REMAINDER, saying=["--install"])
        self.refuses("bisect", "--install", "--jdk", "9..10", *REMAINDER, saying=["micromamba"])

    @slow
    def test_flags_find_a_workaround_or_say_that_there_is_none(self):
        report = self.report("bisect", "--flags", *jdks(17, 21), *REMAINDER)
        self.assertEqual(
            report["flags"]["workaround"], ["-XX:DisableIntrinsic=_remainderUnsigned_i"]
        )
        none = self.run_jitgate("bisect", "--flags", *jdks("21.0.4", "21.0.5"), *SUM_AND_DIFF)
        self.assertIn("No workaround", none.stdout)

    @slow
    def test_a_flag_that_hides_a_lock_behind_a_call_is_no_workaround(self):
        workload = ["-m", "BufferedWrite::kernel", ROOT / "tests/jdks/BufferedWrite.java"]
        report = self.report("bisect", "--flags", *jdks(17, 21), *workload)
        self.assertEqual([f["rule"] for f in report["transitions"][0]["findings"]], ["new-lock"])
        self.assertEqual(report["flags"]["workaround"], [])

    @slow
    def test_the_matrix_marks_the_changes(self):
        options = [*jdks(25, 17, 21), *REMAINDER]
        [row] = self.report("matrix", "--report=markdown=matrix.md", *options)["methods"]
        cells = [(c["jdk"], c["vector_bits"], c["worse"], c["better"]) for c in row["cells"]]
        rule = ["lost-vectorization"]
        self.assertEqual(
            cells,
            [("17.0.18", 256, [], []), ("21.0.10", 0, rule, []), ("25.0.2", 256, [], rule)],
        )
        self.assertRegex(self.run_jitgate("matrix", *options).stdout, r"v256 +! scalar +\+ v256")
        self.assertIn("| `v256` | `! scalar` | `+ v256` |", (self.dir / "matrix.md").read_text())


class Commits(Searching):
    def import_history(self, culprit, broken):
        """200 commits, of which 80 to 119 are a branch that 160 merges. Returns their ids."""
        stream = []
        for n in range(200):
            parents = {0: [], 120: [79], 160: [159, 119]}.get(n, [n - 1])
            is_bad = culprit <= n and not (80 <= culprit < 120 <= n < 160)
            source = "does not compile" if n in broken else CARRIED if is_bad else ADD
            stream += ["commit refs/heads/main", f"mark :{n + 1}"]
            stream += [f"committer t <t@example.invalid> {n} +0000", "data <<END", f"N{n}", "END"]
            stream += [f"{word} :{p + 1}" for word, p in zip(("from", "merge"), parents)]
            for name, text in (("K.java", source), ("jitgate.yml", ONE_CASE)):
                stream += [f"M 644 inline {name}", "data <<END", text, "END"]
        self.git("init", "-q", "-b", "main")
        importer = ["git", "fast-import", "--quiet"]
        subprocess.run(
            importer, input="\n".join(stream) + "\n", text=True, cwd=self.dir, check=True
        )
        self.git("reset", "-q", "--hard")
        log = (line.split() for line in self.git("log", "--format=%s %H").splitlines())
        return {int(name[1:]): commit for name, commit in log}

    def test_the_commit_is_found_on_a_merged_branch_past_broken_ones(self):
        ids = self.import_history(culprit=103, broken={99, 100, 139, 140, 141})
        self.write("K.java", "uncommitted")
        report = self.report("bisect", "--commits", f"{ids[0]}..main", "--case", "add")
        [step] = report["transitions"]
        self.assertEqual((step["last_good"], step["first_bad"]), (ids[102], ids[103]))
        self.assertEqual((step["findings"][0]["line"], step["untested"]), (4, []))
        self.assertTrue(report["skipped"])
        self.assertLessEqual(report["captures"] + len(report["skipped"]), 14)
        self.assertEqual(self.git("status", "--porcelain"), "M K.java")
        self.assertEqual(self.git("rev-parse", "HEAD"), ids[199])

    @slow
    def test_a_broken_neighbour_widens_the_answer(self):
        ids = self.import_history(culprit=4, broken={3})
        [step] = self.report("bisect", "--commits", f"{ids[1]}..{ids[5]}", "K.java")["transitions"]
        self.assertEqual((step["last_good"], step["first_bad"]), (ids[2], ids[4]))
        self.assertEqual(step["untested"], [ids[3]])
        self.refuses("bisect", "--commits", f"{ids[5]}..{ids[1]}", "K.java", saying=["ancestor"])
        self.refuses("bisect", "--commits", f"{ids[3]}..{ids[5]}", "K.java", saying=["both ends"])

    @slow
    def test_check_works_under_git_bisect_run(self):
        ids = self.import_history(culprit=6, broken={4})
        self.git("bisect", "start", ids[8], ids[0])
        script = f"'{JITGATE}' check --against {ids[0]}; s=$?; [ $s = 2 ] && exit 125; exit $s"
        command = ["git", "bisect", "run", "sh", "-c", script]
        env = self.env | {"GIT_CONFIG_GLOBAL": os.devnull}
        subprocess.run(command, cwd=self.dir, env=env, capture_output=True, check=True)
        self.assertEqual(self.git("rev-parse", "refs/bisect/bad"), ids[6])
