"""What a reader comes to the HTML report to do, at a desk's width and at a phone's."""

from browser import DESK, PHONE, Browsing
from reports import finding, method, with_detail
from shares import slow
from test_folding import weighed

MIXER = ("diff", "old.jit", "new.jit")
MERGE = ("merge", "report.json")
MANY = [
    method(f"com.acme.K::m{i}()V", weighed(i / 10, message=f"lock {i}", line=i))
    for i in range(1, 41)
]


def timed(case, result, low, ratio, high):
    figures = {"result": result, "pairs": 3, "low": low, "ratio": ratio, "high": high}
    return {"case": case, "timing": figures}


TIMED = [
    timed("fast", "faster", 0.45, 0.5, 0.55),
    timed("slow", "slower", 1.6, 2, 2.5),
    timed("same", "same", 0.98, 1, 1.02),
]


def call(kind, depth, callee, fate, **fields):
    text = f"{'  ' * depth}{callee} {fate}"
    return {"kind": kind, "text": text, "callee": callee, "fate": fate, **fields}


class Reading(Browsing):
    def box(self, selector):
        script = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
        return self.browser.execute_script(script, selector)

    def assert_in_sight(self, selector):
        self.one(selector)
        box = self.box(selector)
        self.assertTrue(0 <= box["top"] < box["bottom"] <= self.value("innerHeight"), box)

    def test_the_ranking_leads_to_each_findings_code_before_and_after(self):
        self.open(*MIXER)
        self.assertEqual(self.texts("td.label"), ["regression", "regression", "improvement"])
        self.assertEqual(self.texts("td.figure")[:2], ["+740%", "+650%"])
        for row, marked in [(2, ".added"), (3, ".removed")]:
            self.one(f".ranking tr:nth-child({row}) td.name").click()
            self.assert_in_sight(f".wanted .instruction.marked{marked}")
            self.assertIn("jae new_array", self.texts(".wanted .marked .text"))
            for side in (0, 1):
                self.assertTrue(self.texts(f".wanted .text[data-side='{side}']"))
            self.browser.back()

    def test_back_returns_to_the_place_the_search_and_the_order(self):
        self.save_report(*MANY)
        self.open(*MERGE)
        self.assertEqual(self.texts(".ranking a")[0], "lock 40")
        self.one("[type=search]").send_keys("lock")
        self.click("#")
        self.one(".ranking .more").click()
        self.value("scrollTo(0, 700)")
        self.value("document.querySelectorAll('.ranking a')[20].click()")
        self.assertEqual(self.one(".wanted h3 a").text, "lock 21")
        self.browser.back()
        self.one(".ranking")
        self.assertEqual(self.value("scrollY"), 700)
        self.assertEqual(self.texts(".ranking a"), [f"lock {i}" for i in range(1, 41)])
        self.assertEqual(self.one("[type=search]").get_property("value"), "lock")

    def test_a_link_holds_in_the_next_report_or_says_what_is_gone(self):
        self.save_report(*MANY[:3])
        self.open(*MERGE)
        link = self.one(".ranking a").get_dom_attribute("href")
        self.save_report(
            *MANY[3:9],
            method("com.acme.K::m3(I)V", finding(line=50), finding(rule="new-allocation")),
        )
        self.open(*MERGE, at=link)
        self.assertRegex(self.one(".wanted .hint").text, r"K.java:50 · K::m3\(int\) · new-lock")
        self.save_report(*MANY[3:9])
        self.open(*MERGE, at=link)
        self.assertIn("K::m3(), which this report does not have", self.one("[role=alert]").text)

    def test_search_takes_a_name_as_java_has_it_and_tells_overloads_apart(self):
        names = ["a.Codec$In::read([B)I", "a.Codec$In::read(Ljava/lang/String;J)I", "a.B::read()V"]
        self.save_report(*(method(name, finding(line=i + 1)) for i, name in enumerate(names)))
        self.open(*MERGE)
        both = ["Codec$In::read(byte[])", "Codec$In::read(String, long)"]
        for typed, found in [("Codec.In.read", both), ("In#read(String,long)", both[1:])]:
            self.one("[type=search]").clear()
            self.one("[type=search]").send_keys(typed)
            self.assertEqual(self.texts(".methods b"), found)
        self.one(".methods a").click()
        self.assertEqual(self.one(".method h2").text, both[1])

    def test_explain_sorts_its_methods_and_searches_their_notes(self):
        self.open("explain", "new.jit", exit=0)
        self.click("instructions")
        sizes = [int(size) for size in self.texts("[data-heading=instructions]")]
        self.assertEqual((len(sizes), sizes), (5, sorted(sizes, reverse=True)))
        self.one("[type=search]").send_keys("not vectorized")
        self.assertEqual(self.texts(".ranking a"), ["Mixer::mix(int[], int[], int[])"])
        self.assertRegex(self.texts("small.found")[0], "^Mixer.java:7: .*not vectorized")
        self.one(".ranking a").click()
        self.one("li.found button").click()
        self.assertEqual(self.texts(".instruction:focus .number"), ["7"])

    def test_times_are_plotted_with_their_intervals(self):
        self.save_report(method("K::f()V", finding(), run=1), runs=TIMED)
        self.open(*MERGE)
        self.assertEqual(self.texts(".timed button"), ["slow", "same", "fast"])
        self.assertEqual(self.texts("td.figure"), ["2.0×"])
        one = self.box(".unchanged")["left"]
        slow_dot, fast_dot = (
            self.box(f".timed.{tone} .dot") for tone in ("regression", "improvement")
        )
        doubling = slow_dot["left"] + slow_dot["width"] / 2 - one
        self.assertGreater(doubling, 100)
        self.assertAlmostEqual(one - fast_dot["left"] - fast_dot["width"] / 2, doubling, delta=1)
        interval = self.box(".timed.regression .interval")
        # The logarithms of 1.6 and 2.5, to base 2.
        self.assertAlmostEqual((interval["left"] - one) / doubling, 0.678, delta=0.01)
        self.assertAlmostEqual((interval["right"] - one) / doubling, 1.322, delta=0.01)

    @slow
    def test_many_errors_leave_the_ranking_in_sight(self):
        self.use_screen(*PHONE)
        self.save_report(*MANY[:2], errors=[f"case {i} did not build" for i in range(40)])
        self.open(*MERGE)
        self.assert_in_sight(".ranking a")
        self.assertRegex(self.one(".problems").text, r"(?s)case 0 did.*and 38 more$")

    @slow
    def test_a_graph_can_be_read_and_zoomed(self):
        for screen in (DESK, PHONE):
            self.use_screen(*screen)
            self.open(*MIXER, at="#method=com.acme.Mixer::mix&tab=flow", ready=".block")
            usual = self.box(".block .remark")["height"]
            self.assertGreaterEqual(usual, 12)
            self.click("+")
            self.assertGreater(self.box(".block .remark")["height"], 1.1 * usual)
            self.click("Fit")
            self.assertLessEqual(self.box(".graphs svg")["height"], self.box("figure")["height"])

    @slow
    def test_the_inline_tree_colours_what_a_change_costs(self):
        calls = [
            call(" ", 0, "outer()", "inlined"),
            call("-", 1, "lost()", "inlined"),
            call("+", 1, "lost()", "called", replaces=True),
            call("-", 2, "inner()", "inlined"),
            call("-", 0, "dropped()", "called"),
        ]
        report = self.report(*MIXER, "--asm", "-m", "Mixer::mix", exit=1)
        self.write(
            "report.json", with_detail(report, "mix", lambda one: one.update(inlining=calls))
        )
        self.open(*MERGE, at="#method=com.acme.Mixer::mix&tab=inlining", ready=".calls")
        self.assertEqual(self.texts(".calls ul .call.regression b"), ["lost()"])
        self.assertEqual(self.texts(".calls ul ul .call.gone:not(.improvement) b"), ["inner()"])
        self.assertEqual(self.texts(".call.improvement b"), ["dropped()"])

    def assert_fits_the_screen(self):
        self.assertEqual(
            self.value("[innerWidth, document.documentElement.scrollWidth]"), [PHONE[0]] * 2
        )

    def test_a_phone_opens_at_the_verdict_and_never_pans(self):
        self.use_screen(*PHONE)
        long = method(f"a.{'Long' * 30}::f()V", finding(file="a/" * 50, message="x" * 200), run=1)
        self.save_report(long, *MANY, runs=TIMED)
        self.open(*MERGE)
        self.assert_in_sight("h1")
        self.assert_in_sight("td.label")
        self.assert_fits_the_screen()
        self.assertLessEqual(self.box(".ranking .badge")["right"], self.box("td.figure")["left"])

        self.open(*MIXER, at="#method=com.acme.Mixer::mix")
        self.assert_in_sight("h1")
        for tab in self.texts("[role=tab]"):
            self.choose_tab(tab)
            self.assert_fits_the_screen()
