"""What is said of dumps that show only a part of the truth. These are saved, and need no JVM."""

import gzip
import json
import re

from support import ROOT, Scratch, findings, rules
from test_dialects import fixture


def saved(name):
    path = ROOT / "tests" / "fixtures" / "dumps" / f"{name}.gz"
    return gzip.decompress(path.read_bytes()).decode()


def remarks(method):
    return "\n".join(remark["text"] for remark in method["remarks"])


CUT_VECTOR_LOOP = saved("loop-head-cut.old.perfasm.txt")
SCALAR_LOOP = saved("loop-head-cut.new.perfasm.txt")
MARKED = saved("jitwatch-safepoint-mark.txt")
WHOLE = MARKED.replace(" *** SAFEPOINT POLL ***", "")
POPCNT = saved("intrinsic-becomes-call.old.txt")
CALLS = saved("intrinsic-becomes-call.new.txt")


class Saved(Scratch):
    def explain(self, text, *options):
        return self.report("explain", *options, self.write("dump.txt", text))["methods"]

    def page(self, text, *options):
        return self.run_jitgate("explain", *options, self.write("dump.txt", text)).stdout

    def compare(self, old, new, exit):
        return self.report(
            "diff", self.write("old.txt", old), self.write("new.txt", new), exit=exit
        )


class PartsOfLoops(Saved):
    def test_a_vector_loop_without_its_head_can_be_lost(self):
        self.assertRegex(self.page(CUT_VECTOR_LOOP), "only a part of a loop.*256-bit")
        report = self.compare(CUT_VECTOR_LOOP, SCALAR_LOOP, exit=1)
        self.assertEqual(rules(report), ["lost-vectorization"])

    def test_a_changed_part_of_a_loop_does_not_pass(self):
        headless = re.sub(r".*eb7[05]:.*\n", "", SCALAR_LOOP)
        tailless = re.sub(r".*ebf[14]:.*\n", "", SCALAR_LOOP)
        for old, new in ((SCALAR_LOOP, headless), (headless, SCALAR_LOOP), (SCALAR_LOOP, tailless)):
            self.assertIn("could not tell", json.dumps(self.compare(old, new, exit=2)))

    def test_the_stride_shows_the_unrolling(self):
        def unrolling(text):
            return self.explain(text)[0]["loops"][0]["unrolling"]

        self.assertEqual(unrolling(SCALAR_LOOP), 8)
        # As for `i += 2`, where the copies of an access lie two elements apart.
        doubled = re.sub(r"0x(\w+)\(", lambda found: f"{2 * int(found[1], 16):#x}(", SCALAR_LOOP)
        self.assertEqual(unrolling(doubled.replace("$0x8,", "$0x10,")), 8)
        # With no access to go by, the stride may be the source's.
        in_registers = re.sub(r"0x\w+\(.*\)", "%ebx", SCALAR_LOOP)
        self.assertIn("moves its counter by 8 a pass", self.page(in_registers))

    def test_two_pastes_of_one_method_are_two_bodies(self):
        fenced = saved("two-pastes-one-method.md")
        for text in (fenced, fenced.replace("```\n", ""), fenced.replace("8cd", "88f")):
            loops = [method["loops"] for method in self.explain(text)]
            self.assertEqual(
                [[(loop["vector_bits"], loop["unrolling"]) for loop in each] for each in loops],
                [[(0, 8)], [(256, 64)]],
            )
        before, after = self.explain(f"Before:\n```\n{POPCNT}```\nAfter:\n```\n{CALLS}```\n")
        self.assertEqual((len(before["calls"]), len(after["calls"])), (0, 2))
        self.assertNotIn("2 times", remarks(after))


class OtherPeoplesText(Saved):
    def test_marks_after_a_comment_are_no_damage(self):
        (whole,) = self.explain(WHOLE)
        self.assertNotIn("missing", whole)
        self.assertEqual(self.explain(MARKED), [whole])
        self.assertEqual(self.explain(WHOLE.replace("Blob}", "Blob}   <-- here {?}")), [whole])

    def test_the_line_that_the_programs_output_broke_is_named(self):
        cases = (
            (WHOLE, "call   0x00007ff660e53f00", "call   0x00007ff660e53f00elapsed: 12 ms\n"),
            (WHOLE, "  0x00007ff660e8d25f:", "elapsed: 12 ms  0x00007ff660e8d25f:"),
            (CALLS, "8904 2448", "8904elapsed: 12 ms\n 2448"),
        )
        for text, clean, broken in cases:
            with self.subTest(broken):
                line = text[: text.index(clean)].count("\n") + 1
                page = self.page(text.replace(clean, broken, 1))
                self.assertRegex(page, f"line {line} of the dump")
                self.assertIn("output", page)
                self.assertNotIn("Capstone", page)


class WithoutLoops(Saved):
    def test_vector_code_is_seen_and_can_be_lost(self):
        vector = saved("vector-without-loop.txt")
        self.assertIn("line 3: 256-bit vector code outside any loop", self.page(vector))
        scalar = POPCNT.replace("Sum", "Once").replace("(J)I", "([I[I)V")
        self.assertEqual(rules(self.compare(vector, scalar, exit=1)), ["lost-vectorization"])
        # The same instructions with VEX.L cleared.
        narrow = vector.replace("7d58", "7958").replace("fdfe", "f9fe").replace("c5fe |", "c5fa |")
        self.assertEqual(rules(self.compare(vector, narrow, exit=1)), ["narrower-vectors"])

    def test_an_intrinsic_that_becomes_a_call(self):
        (finding,) = findings(self.compare(POPCNT, CALLS, exit=1))
        self.assertEqual((finding["rule"], finding["line"]), ("lost-intrinsic", 2))
        back = self.compare(CALLS, POPCNT, exit=0)
        self.assertEqual(rules(back, "improvement"), ["lost-intrinsic"])

    def test_one_that_left_no_mark_does_not_pass_either(self):
        unmarked = POPCNT.replace("invokestatic bitCount", "lmul")
        self.assertIn("now calls bitCount()", json.dumps(self.compare(unmarked, CALLS, exit=2)))
        # Here the bytecode grew, so the calls were written in.
        grown = self.compare(unmarked, CALLS.replace("(16 bytes)", "(22 bytes)"), exit=1)
        self.assertEqual((rules(grown), grown["runs"][0]["errors"]), (["new-call"], []))


class CompiledBeforeRunning(Saved):
    def test_an_empty_loop_is_endless(self):
        standard, osr = self.explain(saved("empty-spin-loop-jdk8.jit"))
        for method in (standard, osr):
            self.assertEqual([loop["line"] for loop in method["loops"]], [3])
            self.assertIn("an endless loop: it never reads `go` again", remarks(method))
        self.assertNotIn("endless", self.page(WHOLE))

    def test_a_call_of_super_runs(self):
        (method,) = self.explain(saved("xcomp-super-call.jit"))
        self.assertEqual([call["what"] for call in method["calls"]], ["Base$Parent::<init>"])
        self.assertIn("super() not inlined", remarks(method))

    def test_an_osr_body_does_not_deny_a_standard_one(self):
        for options in ([], ["--all-bodies"]):
            page = self.page(saved("xcomp-spin.xml"), *options)
            self.assertIn("entered in mid-loop", page)
            self.assertNotIn("often enough", page)
            self.assertIn("goes back to the interpreter: a class was unloaded", page)


class WithoutALog(Saved):
    def test_frames_show_what_was_inlined(self):
        (method,) = self.explain(saved("vector-without-loop.txt"))
        self.assertEqual(
            {(call["line"], call["text"]) for call in method["remarks"] if call["topic"] == "call"},
            {(3, "IntVector.add() inlined"), (3, "IntVector.intoArray() inlined")},
        )


class OtherCompilers(Saved):
    def test_c1_has_its_reasons(self):
        (method,) = self.explain(saved("c1-only-log.xml"))
        self.assertEqual(remarks(method), "Long.bitCount() not inlined: callee is too large")

    def test_a_log_that_ends_early_is_still_a_log(self):
        (method,) = self.explain(saved("c1-only-log.xml").split("</tty>")[0])
        self.assertIn("the compile log ends before", remarks(method))

    def test_wrappers_are_named_and_not_ranked(self):
        wrappers = saved("native-wrappers.txt")
        self.assertRegex(
            self.page(wrappers), r"\ANot ranked: 81 native wrappers.*invokeBasic.*\n\Z"
        )
        for method in self.explain(wrappers):
            self.assertEqual((method["compiler"], method["loops"]), ("native", []))
            self.assertIn("wrapper", remarks(method))


def as_release(log, release, blob, stub):
    """JDK 25's log, with the version and the names of stubs that a later release prints."""
    log = re.sub(r"\b25\.0\.2", f"{release}.0.2", log)
    log = re.sub(r"C2 Runtime (\w+)", blob, log)
    return re.sub(r"Stub::(\w+)", f"Stub::{stub}", log)


class NewerReleases(Saved):
    def test_the_stubs_of_26_and_27_are_those_of_25(self):
        log = fixture("jdk25")
        listing = self.run_jitgate("normalize", self.write("dump.txt", log)).stdout
        for name in ("new_instance", "monitor_enter", "entry_barrier", "trap(predicate)"):
            self.assertIn(f"call {name}\n", listing)
        for later in (
            as_release(log, 26, r"C2 Runtime \1_blob", r"Stub Generator \1_stub"),
            as_release(log, 27, r"\1_blob (C2 runtime)", r"\1_stub (stub gen)"),
        ):
            path = self.write("dump.txt", later)
            self.assertEqual(self.run_jitgate("normalize", path).stdout, listing)
            self.assertNotIn("newer than", self.page(later))
        self.assertIn("JDK 99 is newer than any", self.page(as_release(log, 99, r"\1", r"\1")))

    def test_without_its_jdk_only_identical_code_passes(self):
        log = as_release(fixture("jdk25"), 99, r"\1", r"\1")
        self.compare(log, log, exit=0)
        other = as_release(fixture("jdk21").replace("21.0.10", "25.0.2"), 99, r"\1", r"\1")
        report = self.report(
            "diff", "-m", "Kernels::add", self.write("a", other), self.write("b", log), exit=2
        )
        self.assertIn("not installed here to run the canaries", report["runs"][0]["errors"][0])


def without_code(log):
    return re.sub(r"(?s)<print_nmethod.*?</print_nmethod>\n", "", log)


class LogWithoutCode(Saved):
    def test_it_has_the_calls_of_the_log_with_code(self):
        def decisions(log):
            return {
                (method["method"], remark["text"].split(", at bytecode")[0])
                for method in self.explain(log)
                for remark in method["remarks"]
                if remark["topic"] == "call"
                or re.match("(allocation.*|lock) removed", remark["text"])
            }

        for name in ("jdk11", "jdk17", "jdk21", "jdk25"):
            with self.subTest(name):
                log = fixture(name)
                self.assertGreater(len(decisions(log)), 3)
                self.assertEqual(decisions(without_code(log)), decisions(log))

    def test_wrappers_are_no_code(self):
        log = without_code(fixture("jdk21"))
        mixed = log.replace("<tty>\n", "<tty>\n" + saved("native-wrappers.txt"))
        self.assertNotEqual(mixed, log)
        self.assertEqual(self.explain(mixed), self.explain(log))

    def test_it_says_that_the_code_was_not_seen_and_never_passes(self):
        full = fixture("jdk21")
        log = without_code(full)
        for method in self.explain(log):
            self.assertIn("no machine code", method["missing"])
            self.assertIn("its code was not seen", remarks(method))
        self.refuses("normalize", "dump.txt", saying=["dump.txt", "no machine code"])
        for old, new in ((log, log), (full, log), (log, full)):
            report = self.compare(old, new, exit=2)
            self.assertEqual([m["findings"] for m in report["methods"] if m["findings"]], [])
            (error,) = report["runs"][0]["errors"]
            self.assertIn("Only inlining, intrinsics and deoptimizations were compared", error)
