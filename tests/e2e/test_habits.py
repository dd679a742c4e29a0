"""Help, the version, suggestions, the man page, and completions in the real shells."""

import os
import pty
import re
import select
import shlex
import subprocess

from reports import Reports
from shares import slow
from support import ADD, JITGATE, jdk, program

SHARE = JITGATE.parent / "share"
FILES = {
    "man": "man/man1/jitgate.1",
    "bash": "bash-completion/completions/jitgate",
    "zsh": "zsh/site-functions/_jitgate",
    "fish": "fish/vendor_completions.d/jitgate.fish",
}
# What is typed before Tab, and what the line is then.
COMPLETIONS = {
    "che": "check",
    "--vers": "--version",
    "check --aga": "check --against",
    "bisect --own": "bisect --own-javac",
    "check --own": "check --own",
    "check --format sa": "check --format sarif",
    "check --format=ju": "check --format=junit",
    "explain --format sa": "explain --format sa",
    "check --report ma": "check --report markdown=",
    "check --report json=unk": "check --report json=unknown.json",
    "check --color ne": "check --color never",
    "check --base release-": "check --base release-one",
    "check hash": "check hashing",
    "explain --case hash": "explain --case hashing",
    "explain --jdk 11.0.3": "explain --jdk 11.0.30",
    "bisect --rule narr": "bisect --rule narrower-vectors",
    "diff -q old": "diff -q old.jit",
    "diff -o unk": "diff -o unknown.json",
    "check --shard unk": "check --shard unk",
    "completion z": "completion zsh",
}


class Help(Reports):
    def helps(self):
        commands = re.findall(r"^  ([a-z]+) ", self.run_jitgate("--help").stdout, re.M)
        self.assertLessEqual({"check", "diff", "explain", "man"}, set(commands))
        return {command: self.run_jitgate(command, "--help").stdout for command in commands}

    def test_each_command_has_examples_that_parse(self):
        for command, text in self.helps().items():
            examples = re.findall(rf"^  jitgate {command}\b(.*)", text, re.M)
            self.assertTrue(examples, command)
            self.assertLessEqual(max(map(len, text.splitlines())), 100, command)
            for example in examples:
                # A wrong option is refused even beside --help.
                self.assertEqual(
                    self.run_jitgate(command, "--help", *shlex.split(example)).stdout, text
                )
        self.refuses("check", "--help", "--flags", saying=["It goes with: bisect."])

    def test_the_man_page_and_the_completions_have_every_option(self):
        command = [program("man"), "--warnings=w", "--local-file", SHARE / FILES["man"]]
        env = {**self.env, "MANWIDTH": "200", "LC_ALL": "C.UTF-8"}
        page = subprocess.run(command, capture_output=True, text=True, env=env, check=True)
        self.assertEqual(page.stderr, "")
        for command, text in self.helps().items():
            for line in re.findall(r"^  (jitgate .*)", text, re.M):
                self.assertIn(line, page.stdout)
            for name in re.findall(r"^  (?:-., |    )--([a-z-]+)", text, re.M):
                self.assertRegex(page.stdout, rf"(?m)^ +(-., )?--{name}\b")
                self.assertRegex((SHARE / FILES["bash"]).read_text(), rf"'{command} '.* --{name}\b")
                self.assertRegex(
                    (SHARE / FILES["zsh"]).read_text(), rf"(?s) {command}\)[^#]*?--{name}\b"
                )
                self.assertIn(f"{command}' -l {name} ", (SHARE / FILES["fish"]).read_text())

    def test_they_are_installed_in_the_usual_places(self):
        install = [program("cmake"), "--install", JITGATE.parent, "--prefix", self.dir]
        subprocess.run(install, check=True, capture_output=True)
        for kind, path in FILES.items():
            printed = self.run_jitgate(*(["man"] if kind == "man" else ["completion", kind])).stdout
            self.assertEqual((self.dir / "share" / path).read_text(), printed)
        self.refuses("completion", "csh", saying=["bash, zsh or fish"])

    def test_the_version_names_each_library(self):
        shown = self.run_jitgate("--version").stdout
        for name in ("jitgate", "Capstone", "libgit2", "xxHash", "Jansson", "libyaml", "zlib"):
            self.assertRegex(shown, rf"{name} \d+\.\d+")


class Suggestions(Reports):
    def test_commands_and_flags(self):
        for line, meant in {
            "hcekc": "check",
            "Diff": "diff",
            "norm": "normalize",
            "--verison": "--version",
            "check --fromat json": "--format",
            "check --jvm x": "--jvm-arg",
            "check -jdk 21": "--jdk",
            "diff -method K": "--method",
        }.items():
            with self.subTest(line):
                self.refuses(*line.split(), saying=[f"Did you mean '{meant}'?"])
        self.refuses("frobnicate", saying=["Choose from: init, record"])

    def test_method_patterns(self):
        self.use_mixer()
        for pattern, meant in {
            "Mixer::mxi": "Mixer::mix",
            "com.acme.Mixr::peak": "com.acme.Mixer::peak",
            "com.acme.Mixer.gain": "com.acme.Mixer::gain",
            "Mixer#level": "Mixer::level",
            "level": "Mixer::level",
            "BaseClass::mute": "Mixer::mute",
            "Mixer::gain(J)J": "Mixer::gain",
            "mixer::*": "Mixer::*",
            "com.amce.*": "com.acme.*",
        }.items():
            with self.subTest(pattern):
                self.refuses(
                    "normalize", "new.jit", "-m", pattern, saying=[f"Did you mean '{meant}'?"]
                )
        self.refuses(
            "normalize", "new.jit", "-m", "Zzz::zzzzz", saying=["Choose from: com.acme.Mixer::gain"]
        )

    @slow
    def test_a_method_of_a_command(self):
        subprocess.run([jdk() / "bin/javac", self.write("K.java", ADD)], check=True)
        command = ("--", jdk() / "bin/java", "K")
        self.refuses("explain", "-m", "K::kernal", *command, saying=["Did you mean 'K::kernel'?"])


class Completions(Reports):
    def setUp(self):
        super().setUp()
        jdk(11)
        self.use_mixer()
        self.write("jitgate.yml", 'cases:\n  - name: "hashing"\n  - name: $(touch ran)\n')
        self.commit()
        self.git("branch", "release-one")
        self.env.update(PATH=f"{JITGATE.parent}:{self.env['PATH']}", TERM="vt100")
        self.env.update(
            XDG_CONFIG_HOME=str(self.dir / ".c"),
            XDG_DATA_HOME=str(self.dir / ".d"),
            HISTFILE="/dev/null",
        )

    def tearDown(self):
        self.assertFalse((self.dir / "ran").exists())

    def type_into(self, shell, setup):
        """Types each line and a Tab on a terminal, and has the shell note what the line became."""
        controller, terminal = pty.openpty()
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], terminal)
        lines = [f"jitgate {typed}\t\x01echo >>.lines " for typed in COMPLETIONS]
        with subprocess.Popen(shell, cwd=self.dir, env=self.env, start_new_session=True, **streams):
            os.close(terminal)
            try:
                for line in [f"PS1=$((6 * 7))ready; {setup}", *lines]:
                    os.write(controller, f"{line}\n".encode())
                    shown = b""
                    while not re.search(b"(?s)\n.*42ready", shown):
                        self.assertTrue(select.select([controller], [], [], 120)[0], shown)
                        shown += os.read(controller, 4096)
            finally:
                os.close(controller)  # the shell ends at the hang-up
        completed = (self.dir / ".lines").read_text().replace("jitgate ", "").splitlines()
        self.assertEqual(dict(zip(COMPLETIONS, completed)), COMPLETIONS)

    def test_bash(self):
        subprocess.run([program("shellcheck"), "--shell=bash", SHARE / FILES["bash"]], check=True)
        self.type_into(
            [program("bash"), "--norc", "-i"], f"source {shlex.quote(str(SHARE / FILES['bash']))}"
        )

    def test_zsh(self):
        folder = shlex.quote(str((SHARE / FILES["zsh"]).parent))
        self.type_into(
            [program("zsh"), "-f", "-i"],
            f"bindkey -e; fpath+=({folder}); autoload compinit; compinit -u -D",
        )

    def test_fish(self):
        script = """source $argv[1]
            for line in $argv[2..]; echo (complete -C "jitgate $line" | cut -f 1); end"""
        command = [
            program("fish"),
            "--no-config",
            "-c",
            script,
            "--",
            SHARE / FILES["fish"],
            *COMPLETIONS,
        ]
        offers = subprocess.check_output(
            command, cwd=self.dir, env=self.env, text=True
        ).splitlines()
        for (typed, completed), offered in zip(COMPLETIONS.items(), offers):
            with self.subTest(typed):
                self.assertEqual(
                    offered.split()[:1], [] if typed == completed else completed.split()[-1:]
                )
        self.assertEqual(len(offers), len(COMPLETIONS))
