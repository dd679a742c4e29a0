"""Names, source lines and a workload's output never become markup or commands in a report."""

import html
import json
import re
import subprocess
import xml.etree.ElementTree as xml

from reports import Reports, annotations, finding, method, rendered
from support import ADD, jdk

TEXTS = [
    "<init>",
    "adds `two` numbers",
    "`",
    "``` ```` ~~~",
    "a | b \\| c \\",
    "</details></table><script>alert(1)</script><!--",
    "]]> &amp; &#0; \"q\" 'q'",
    "![i](https://example.invalid/i.png) [l](1) www.example.invalid <a@example.invalid>",
    "@team #1 :smile: **b** _i_ ~~s~~ $x$ {0}",
    "100% %0A %25 a,b=c::d",
    "x\n::warning::forged\r::stop-commands::t\n\u00a0 ::debug::d\n# h\n```\n",
    "##[error]forged [[ATTACHMENT|pom.xml]]",
    "\x1b[31m\x07\x7f\x9b\u202e\ufffe\uffff",
]
PRINTABLE = TEXTS[:10]
OWN_TAGS = set("h3 h4 p pre code table thead tbody tr th td ul li details summary strong".split())
UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


def everywhere(text):
    lines = [{"kind": "+", "text": text, "line": 1}, {"kind": "@", "text": text}]
    texts = dict.fromkeys(["message", "file", "subject", "mend", "accepted"], text)
    found = finding(**texts, causes=[text], source=lines, code=lines)
    return method(f"K::{text}()V", found, notes=[text], code=lines)


class TextStaysText(Reports):
    def check_markdown(self, markdown):
        page = rendered(markdown)
        self.assertLessEqual(set(re.findall(r"</?([^\s>]+)", page)), OWN_TAGS)
        self.assertEqual(page.count("<details>"), page.count("</details>"))
        outside_code = re.sub("(?s)<code.*?</code>", "", page)
        self.assertNotRegex(outside_code, r"[@#$`]|:smile:")
        return page

    def test_every_field_in_every_format(self):
        runs = [{"case": text, "jdk": text, "notes": [text], "errors": [text]} for text in TEXTS]
        self.save_report(*({**everywhere(t), "run": i} for i, t in enumerate(TEXTS)), runs=runs)
        out = {}
        for name in ("text", "json", "markdown", "sarif", "junit", "github", "gitlab"):
            done = self.run_jitgate("merge", "report.json", "--format", name, exit=1)
            out[name] = done.stdout
            self.assertNotRegex(done.stdout + done.stderr, UNSAFE, name)
            log = done.stderr + ("" if name == "github" else done.stdout)
            self.assertEqual(annotations(log), [], name)

        self.assertEqual({run["case"] for run in json.loads(out["json"])["runs"]}, set(TEXTS))

        page = self.check_markdown(out["markdown"])
        cells = re.findall("<td>(.*?)</td>", page)
        shown = {html.unescape(re.sub("</?code>", "", cell)) for cell in cells[3::4]}
        self.assertEqual(len(cells), 4 * len(TEXTS))
        self.assertLessEqual(set(PRINTABLE) - {"adds `two` numbers"}, shown)
        self.assertIn("<td><code>K::adds `two` numbers</code></td>", page)

        found = annotations(out["github"])
        self.assertEqual([level for level, _, _ in found], ["error"] * 2 * len(TEXTS))
        self.assertLessEqual(set(PRINTABLE), {properties.get("file") for _, properties, _ in found})
        self.assertEqual(
            {key for _, properties, _ in found for key in properties}, {"file", "line", "title"}
        )

        messages = {
            failure.get("message") for failure in xml.fromstring(out["junit"]).iter("failure")
        }
        self.assertLessEqual({f"{text}:3: {text}" for text in PRINTABLE}, messages)
        self.assertNotIn("[[ATTACHMENT|", out["junit"])

        self.check_sarif(self.write("out.sarif", out["sarif"]))
        said = "".join(r["message"]["text"] for r in json.loads(out["sarif"])["runs"][0]["results"])
        self.assertIn("{{0}}", said)
        self.assertNotIn("](", said)

    def test_a_kotlin_name_and_invalid_utf8_from_a_real_jvm(self):
        """javac cannot spell the name, so it is put into the class file."""
        name, stand_in = "adds `a` | @b & *c*", "kernel".ljust(19, "x")
        source = self.write("src/K.java", ADD.replace("kernel", stand_in))
        subprocess.run([jdk() / "bin/javac", "-d", self.dir, source], check=True)
        compiled = self.dir / "K.class"
        compiled.write_bytes(compiled.read_bytes().replace(stand_in.encode(), name.encode()))
        source.write_bytes(
            source.read_bytes().replace(b"b[i];", b"b[i]; // \xff\xc3 \x1b[2J </td>")
        )
        for snapshot, flag in [("old.jit", "-XX:+UseSuperWord"), ("new.jit", "-XX:-UseSuperWord")]:
            self.run_jitgate(
                "capture", "-m", "K::adds*", "-o", snapshot, "--", jdk() / "bin/java", flag, "K"
            )
        out = {}
        for format in ("markdown", "sarif", "junit", "github"):
            out[format] = self.run_jitgate(
                "diff", "old.jit", "new.jit", "--format", format, exit=1
            ).stdout
            self.assertNotRegex(out[format], UNSAFE)
        out["explain"] = self.run_jitgate("explain", "new.jit", "--format", "markdown").stdout
        for format in ("markdown", "explain"):
            page = html.unescape(self.check_markdown(out[format]))
            self.assertIn(f"K::{name}", page)
            self.assertIn(r"// \xff\xc3 \x1b[2J </td>", page)
        self.assertEqual(
            xml.fromstring(out["junit"]).find("*/testcase").get("name"), f"{name}([I[I[I)V"
        )
        self.assertIn(name, annotations(out["github"])[0][2])
        self.assertIn(name, json.loads(out["sarif"])["runs"][0]["results"][0]["message"]["text"])
