"""The text report's layout and order, its passage through `merge`, and `normalize` under git."""

import contextlib
import fcntl
import json
import os
import pty
import re
import shlex
import shutil
import struct
import subprocess
import termios

from reports import Reports, annotations, finding, method, planted, with_detail
from support import ADD, CARRIED, JITGATE, ONE_CASE
from test_text_stays_text import TEXTS, UNSAFE

DIVIDER = "┃"


class Terminal(Reports):
    def setUp(self):
        super().setUp()
        self.use_mixer()
        for name in ("COLUMNS", "NO_COLOR"):
            self.env.pop(name, None)

    def diff(self, *args, exit=1):
        return self.run_jitgate("diff", "old.jit", "new.jit", *args, exit=exit).stdout

    def in_window(self, columns):
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 50, columns, 0, 0))
        command = [JITGATE, "diff", "old.jit", "new.jit", "-m", "Mixer::mix"]
        env = {**self.env, "TERM": "xterm"}
        with (
            subprocess.Popen(command, cwd=self.dir, env=env, stdout=theirs),
            open(ours, "rb", 0) as window,
        ):
            os.close(theirs)
            shown = b""
            with contextlib.suppress(OSError):  # how a terminal says that it was closed
                while piece := window.read(4096):
                    shown += piece
        return shown.decode()

    def test_the_window_chooses_the_layout(self):
        self.assertIn(DIVIDER, self.in_window(120))
        self.assertNotIn(DIVIDER, self.in_window(119))
        self.assertNotIn(DIVIDER, self.diff())
        self.assertIn(DIVIDER, self.diff("--layout", "side"))
        self.assertNotIn(DIVIDER, self.diff("--layout", "unified", "--width", 200))

    def test_code_fits_the_width(self):
        for width in (70, 121, 150):
            lines = self.diff("--asm", "--layout", "side", "--width", width).splitlines()
            code = [line for line in lines if DIVIDER in line]
            self.assertLessEqual(max(map(len, code)), width)
            self.assertEqual(len({line.index(DIVIDER) for line in code}), 1)

    def test_bad_options_are_refused(self):
        for option, value in [("layout", "wide"), ("syntax", "masm"), ("width", "0")]:
            self.refuses("diff", "old.jit", "new.jit", f"--{option}", value, saying=[option, value])

    def test_att_syntax_changes_no_fingerprint(self):
        intel, att = (
            self.run_jitgate("normalize", "old.jit", "--syntax", syntax).stdout
            for syntax in ("intel", "att")
        )
        self.assertRegex(intel, r"vpaddd ymm\d, ymm\d, \[r\d+\+r\d+\*4\+16\]")
        self.assertRegex(att, r"vpaddd 16\(%r\d+,%r\d+,4\), %ymm\d, %ymm\d")
        self.assertEqual(
            *([line for line in text.splitlines() if ";" in line] for text in (intel, att))
        )

    def test_many_methods_are_summed_up_first_and_worst_first(self):
        code = [{"kind": "@", "text": "main loop"}, {"kind": "+", "text": "  lock"}]
        methods = [method(f"K::lock{i}()V", finding(code=code, line=3 + i)) for i in range(11)]
        methods.append(method("K::better()V", finding(severity="improvement")))
        methods.append(method("K::scalar()V", finding(rule="lost-vectorization", code=code)))
        self.save_report(*methods)
        text = self.merged("text")
        order = [
            "FAIL: 12",
            "Methods: 13",
            " 1.  regression   K.java:3   K::scalar: a lock",
            "10.  regression   K.java:11  K::lock8: a lock",
            "13.  improvement  K.java:3   K::better: a lock\n  ... and 2 more",
            "K.java:3: regression",
            "K.java:3: improvement",
            "Machine code",
            "worst 10 of 12",
        ]
        places = [text.index(phrase) for phrase in order]
        self.assertEqual(places, sorted(places))

    def test_merge_shows_all_that_check_can(self):
        self.use_jdk()
        self.write("K.java", ADD)
        self.write("jitgate.yml", ONE_CASE)
        self.run_jitgate("record")
        self.write("K.java", CARRIED)
        view = ["--width", 140, "--syntax", "att"]
        saved = ["--report", "json=report.json", "--report", "html=report.html"]
        checked = self.run_jitgate("check", *view, *saved, exit=1).stdout
        order = [
            "FAIL",
            "K.java:4",
            "Why:",
            "Fix:",
            "If this is intended",
            "unrolled, 256-bit",
            "vpaddd",
        ]
        places = [checked.index(phrase) for phrase in order]
        self.assertEqual(places, sorted(places))

        merged = self.run_jitgate(
            "merge", "report.json", *view, "--report", "html=merged.html", exit=1
        ).stdout
        pages = [(self.dir / name).read_text() for name in ("report.html", "merged.html")]
        for pair in ([checked, merged], pages):
            self.assertEqual(*(re.sub('If this is intended[^"\n]*', "", text) for text in pair))
        self.assertIn("post loop", self.run_jitgate("merge", "report.json", "--asm", exit=1).stdout)

    def test_a_merged_report_titles_all_code_but_a_loop(self):
        self.write("report.json", self.diff("--format", "json"))
        merged = self.run_jitgate("merge", "report.json", exit=1).stdout
        self.assertIn("[new-allocation]: the code around it\n", merged)
        self.assertIn("Mixer::mix [lost-vectorization]\n", merged)

    def test_damaged_code_in_a_report_is_refused(self):
        whole = self.diff("--format", "json")

        def misplace(detail):
            detail["findings"][0]["rows"][0][3][1] = 1000

        for damaged in (
            with_detail(json.loads(whole), "mix", misplace),
            whole.replace('"detail": "', '"detail": "AAAA'),
        ):
            self.write("report.json", damaged)
            self.refuses("merge", "report.json", saying=["report.json", "Write it again"])

    def test_text_in_code_stays_text_however_it_wraps(self):
        report = json.loads(self.diff("--format", "json", "--asm", "-m", "Mixer::mix"))
        self.write(
            "report.json", with_detail(report, "mix", planted("::error::" * 40 + "".join(TEXTS)))
        )
        for layout, width in [("side", 1), ("side", 120), ("unified", 1), ("unified", 61)]:
            text = self.run_jitgate(
                "merge", "report.json", "--layout", layout, "--width", width, exit=1
            ).stdout
            self.assertIn("call", text)
            self.assertNotRegex(text, UNSAFE)
            self.assertEqual(annotations(text), [])

    def test_normalize_is_a_textconv_driver(self):
        self.write(".gitattributes", "*.jit diff=jitgate\n")
        self.git("config", "diff.jitgate.textconv", f"{shlex.quote(str(JITGATE))} normalize")
        shutil.copy(self.dir / "old.jit", self.dir / "a baseline.jit")
        self.commit()
        self.assertIn("+com.acme.Mixer::mix(", self.git("show", "--", "a baseline.jit"))
        shutil.copy(self.dir / "new.jit", self.dir / "a baseline.jit")
        shown = self.git("diff")
        self.assertRegex(shown, r"\n- +vpaddd ymm")
        self.assertRegex(shown, r"\n\+ +imul r\d+d, r\d+d, 37")
