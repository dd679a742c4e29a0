"""The HTML report, used as a reader would use it, in headless Chromium with no network."""

import shutil

from browser import Browsing
from reports import finding, method, planted, with_detail
from shares import slow
from support import ROOT, jdk
from test_folding import ONE_EDIT, RUNS
from test_heat import SPLIT
from test_text_stays_text import PRINTABLE, TEXTS, everywhere

# WebDriver's codes for keys.
TAB, ENTER, RIGHT, DOWN = "\ue004", "\ue007", "\ue014", "\ue015"
MIXER = ("diff", "old.jit", "new.jit")
MIX, LEVEL = (f"#method=com.acme.Mixer::{name}" for name in ("mix", "level"))


class Html(Browsing):
    def test_search_filter_and_a_link_to_each_finding(self):
        self.open(*MIXER)
        self.assertEqual(self.texts("h1"), ["FAIL: 2 regressions in the generated code."])
        self.assertEqual(self.texts("h2")[1:], ["2 regressions", "1 improvement"])
        self.one("[value=improvement]").click()
        self.assertEqual(self.texts(".methods b"), ["Mixer::peak(int, int)"])
        self.one("[value='']").click()
        self.one("[type=search]").send_keys("VECTORIZED mixer")
        self.assertEqual(self.texts(".methods b"), ["Mixer::mix(int[], int[], int[])"])
        self.assertEqual(self.texts("h2")[1:], ["1 regression"])

        link = f"{LEVEL}&finding=new-allocation:java.util.Arrays$ArrayList"
        self.open(*MIXER, at=link, ready=".wanted:focus")
        self.assertEqual(self.texts(".wanted h3 a"), ["ArrayList is now allocated"])

    def test_source_and_both_listings_are_linked_on_hover(self):
        self.open(*MIXER, "--syntax", "att", at=MIX)
        row = self.browser.find_element("xpath", "//tr[contains(., 'vpaddd 16(')]")
        self.assertIn("add ints, in every lane at once", row.text)
        self.hover(row.find_element("css selector", ".text"))
        self.assertEqual(
            [line.split("= ")[1] for line in self.texts(".java.lit")],
            ["left[i] + right[i];", "left[i] + right[i] + (out[i - 1] >> 1);"],
        )
        self.assertLessEqual({"vpaddd", "sar"}, {text.split()[0] for text in self.texts("td.lit")})
        self.hover(self.one(".source [data-line]"))
        self.assertEqual(
            {text.split()[0] for text in self.texts("td.lit")}, {"lea", "add", "cmp", "jl"}
        )

    def test_the_keyboard_reaches_everything(self):
        self.open(*MIXER)
        self.press("/", *"::mix", ENTER)
        self.one(".method")
        for _ in range(9):
            if self.browser.switch_to.active_element.get_attribute("role") != "tab":
                self.press(TAB)
        self.press(RIGHT)
        self.assertEqual(self.texts("[aria-selected=true]"), ["All code"])
        self.press(TAB, TAB, TAB)  # past the two sources
        folded = len(self.texts(".instruction"))
        self.press(ENTER, DOWN)
        self.assertGreater(len(self.texts(".instruction")), folded)
        self.assertEqual(self.texts(":focus .text"), ["push r1"] * 2)

        self.open(*MIXER, at=LEVEL)
        self.press("j")
        self.one(".method .improvement")

    def test_graphs_colour_what_changed_and_lead_to_the_code(self):
        self.open(*MIXER, "-m", "Mixer::gain", at="#method=com.acme.Mixer::gain", exit=0)
        self.choose_tab("Control flow")
        self.assertEqual(self.texts("figcaption"), ["Before", "After"])
        self.assertEqual(self.texts(".block.changed text:not(.remark)"), ["L1 line 23"] * 2)
        self.assertEqual(self.texts(".block.added, .block.removed, .block.cold"), [])
        fills = {
            self.one(f"{block} rect").value_of_css_property("fill")
            for block in (".changed", ".block")
        }
        self.assertEqual(len(fills), 2)
        self.one("[type=checkbox]").click()
        self.one(".block.cold").click()
        self.assertEqual(self.texts("[aria-selected=true]"), ["All code"])
        self.one(".instruction:focus")

    def test_the_inline_trees_are_compared(self):
        self.open(*MIXER, at=LEVEL)
        self.choose_tab("Inline tree")
        self.assertEqual(
            self.texts(".calls > li > * > b, .calls > li > * > summary b"),
            ["Arrays.asList()", "Math.abs()"],
        )
        # A new call that is inlined is neither good news nor bad.
        self.assertEqual(self.texts(".calls .badge"), ["new"])
        self.assertEqual(self.texts(".calls .regression, .calls .improvement"), [])

    def test_light_and_dark(self):
        for scheme, is_dark in [("dark", True), ("light", False)]:
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            self.open("diff", "old.jit", "old.jit", exit=0)
            for expected in (is_dark, not is_dark):
                colour = self.one("body").value_of_css_property("background-color")
                self.assertEqual("255, 255, 255" not in colour, expected)
                self.one("header button").click()
            self.one("header button").click()
            self.browser.refresh()
            colour = self.one("body").value_of_css_property("background-color")
            self.assertEqual("255, 255, 255" in colour, is_dark, "the choice is kept")
            self.value("localStorage.clear()")
        self.assertIn("No change in generated code", self.one("header").text)

    def test_without_scripts_the_text_report_is_shown(self):
        switch = "Emulation.setScriptExecutionDisabled"
        self.browser.execute_cdp_cmd(switch, {"value": True})
        self.addCleanup(self.browser.execute_cdp_cmd, switch, {"value": False})
        self.open(*MIXER, ready="#plain")
        self.assertIn("(out[i - 1] >> 1)", self.one("body").text)

    def test_a_long_list_comes_in_batches(self):
        self.save_report(*(method(f"K::m{i}()V", finding(line=i + 1)) for i in range(2000)))
        self.open("merge", "report.json")
        self.one("section > .more").click()
        self.assertEqual(len(self.texts(".finding")), 35)
        self.one("[type=search]").send_keys("m1999")
        self.assertEqual(self.texts(".methods b"), ["K::m1999()"])

    def test_the_overview_has_each_site_once(self):
        self.save_report(*ONE_EDIT, runs=RUNS)
        self.open("merge", "report.json")
        self.assertEqual(self.texts("h2")[1:], ["1 regression"])
        (card,) = self.texts(".finding")
        self.assertRegex(card, "K::kernel.*2.5 times the work.*K::main; JDK 17.*So it spills")
        self.click("cold 100")
        self.one(".finding.warning:focus")
        # What follows from another finding is still found by its own rule.
        self.one(".all").click()
        self.one("[value=more-spills]").click()
        self.one(".overview .finding.warning")
        self.assertEqual(self.texts("h3 a"), ["it spills"])

    def test_text_stays_text(self):
        runs = [{"case": text, "notes": [text], "errors": [text]} for text in TEXTS]
        self.save_report(*({**everywhere(t), "run": i} for i, t in enumerate(TEXTS)), runs=runs)
        self.open("merge", "report.json")
        self.value("document.querySelector('section > .more')?.click()")
        self.assertLessEqual(set(PRINTABLE), set(self.texts("h3 a")))
        self.assertNotRegex("".join(self.texts("header, nav, main")), "[\x00-\x1f\x7f-\x9f\u202e]")

        report = self.report(*MIXER, "--asm", "-m", "Mixer::mix", exit=1)
        markup = '<img src=x>"</script><!--<script>'
        self.write("report.json", with_detail(report, "mix", planted(markup + "\x1b\u202e")))
        self.open("merge", "report.json", at=MIX)
        for tab in self.texts("[role=tab]"):
            self.choose_tab(tab)
            self.assertIn(markup + r"\u001b\u202e", self.texts("[role=tabpanel]")[0], tab)
            self.assertEqual(self.texts("img"), [])

    def test_invalid_utf8_is_replaced(self):
        snapshot = self.dir / "new.jit"
        snapshot.write_bytes(snapshot.read_bytes().replace(b">> 1);", rb">> 1); \xff"))
        self.open(*MIXER, at=MIX)
        (self.dir / "report.html").read_text(encoding="utf-8")
        self.assertIn(">> 1); \ufffd", self.one(".sources").text)

    def test_explain(self):
        self.open("explain", "old.jit", "-m", "Mixer::mix", exit=0)
        self.assertRegex(self.one(".method").text, "256-bit.*an estimated [0-9.]+ cycles")
        self.assertEqual(self.texts("th"), ["Instruction", "Meaning"])
        self.assertIn("main loop, 16 × unrolled, 256-bit", self.texts(".label b"))

    @slow
    def test_bisect_and_matrix(self):
        self.env["XDG_CACHE_HOME"] = str(self.dir / "cache")
        shutil.copy(ROOT / "tests/jdks/SumAndDiff.java", self.dir)
        search = [
            "--jdk",
            jdk("21.0.4"),
            "--jdk",
            jdk("21.0.5"),
            "-m",
            "*::kernel",
            "SumAndDiff.java",
        ]
        self.open("bisect", *search, exit=0)
        self.one(".ranking a").click()
        self.one(".method")
        self.assertIn("Worse in JDK 21.0.5", self.one("h1").text)
        self.assertIn("Control flow", self.texts("[role=tab]"))
        self.open("matrix", *search, exit=0)
        self.assertEqual(self.texts(".matrix .removed"), ["! scalar"])

    def test_a_sampled_run_leads_from_its_hottest_place_to_the_instructions(self):
        self.write("K.java", SPLIT.replace("// END", "System.exit(0);"))
        self.open("explain", "--measure", "--jdk", jdk(21), "K.java", exit=0, ready=".places")
        self.assertEqual(self.one(".places a").text, "K::three")
        self.one(".places a").click()
        self.one("tr.instruction .share")
        self.assertRegex("\n".join(self.texts(".source .java")), r"\d\d\.\d%3 +for \(int i")
        shares = [float(text[:-1]) for text in self.texts("tr.instruction .share") if text]
        self.assertGreater(sum(shares), 40)
