"""The manual's links lead somewhere, and its tutorial works."""

import os
import re
import subprocess
import unittest

from shares import only_with
from support import JITGATE, ROOT, Scratch, program

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```|^    [^\n]*", "", page.read_text())


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Links(unittest.TestCase):
    def test_every_link_has_its_file_and_heading(self):
        broken = []
        for page in PAGES:
            for link in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub("`.*?`", "", prose(page))):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    broken.append(f"{page.name}: {link}")
        self.assertEqual(broken, [])


class Tutorial(Scratch):
    def apply(self, diff):
        name, *lines = diff.splitlines()
        path = self.dir / name.removeprefix("--- ")
        old, new = ("\n".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def follow(self, command, shown):
        command = command.replace("~/signal", '"$SIGNAL"')
        done = subprocess.run(
            command, shell=True, cwd=self.dir, env=self.env, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, "FAIL:" in shown, command + done.stdout + done.stderr)
        # The numbers depend on the processor, and the rest of a verdict's line on the clock.
        varying = re.compile(r"(?<=fingerprint )\w+|\d+|(?<=PASS:).*|(?<=FAIL:).*")
        rest = varying.sub("", done.stdout)
        for line in varying.sub("", shown).splitlines():
            for part in filter(None, map(str.strip, line.split("..."))):
                self.assertIn(part, rest)
                rest = rest.partition(part)[2]

    @only_with("tutorial")
    def test_each_step_gives_what_the_page_shows(self):
        program("mvn")
        self.use_jdk(21)
        project, self.dir = self.dir / "signal", ROOT
        self.env |= {
            "PATH": f"{JITGATE.resolve().parent}{os.pathsep}{self.env['PATH']}",
            "SIGNAL": str(project),
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_AUTHOR_NAME": "jitgate tests",
            "GIT_COMMITTER_NAME": "jitgate tests",
            "EMAIL": "tests@example.invalid",
        }
        page = (ROOT / "docs/tutorial.md").read_text()
        steps = re.findall(r"(?m)^```diff\n((?s:.*?))```|^    \$ (.*)\n((?:    (?!\$).*\n)*)", page)
        for diff, command, shown in steps:
            if diff:
                self.apply(diff)
            else:
                self.follow(command, shown)
            self.dir = project
        self.assertEqual(self.git("log", "-1", "--format=%s"), "Clip raised samples")
