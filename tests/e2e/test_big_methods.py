"""Verdicts on methods with more loops and calls than are compared each with each."""

import sys

from support import ROOT, Scratch, findings

sys.path.insert(0, str(ROOT))
from bench import shapes  # noqa: E402

PIECES, CHANGED = 200, 77


class BigMethods(Scratch):
    def diff(self, old, new, exit):
        shapes.write_method(self.dir / "old.jit", old, PIECES)
        shapes.write_method(self.dir / "new.jit", new, PIECES, seed=1)
        return self.report("diff", "old.jit", "new.jit", exit=exit)

    def marked_line(self, finding):
        return next(line["text"] for line in finding["source"] if line.get("marked"))

    def test_a_shuffled_copy_has_changed_and_has_no_finding(self):
        for shape in shapes.SHAPES:
            with self.subTest(shape.title):
                (method,) = self.diff(shape.build, shape.build, exit=0)["methods"]
                # Loops that are all alike are the same code in any order.
                status = "identical" if "all alike" in shape.title else "changed"
                self.assertEqual((method["status"], method["findings"]), (status, []))

    def test_the_one_loop_that_went_scalar_is_found_among_shuffled_ones(self):
        def edited(method, number):
            shapes.loop(method, number, is_vector=number != CHANGED)

        (found,) = findings(self.diff(shapes.in_a_row(shapes.loop), shapes.in_a_row(edited), 1))
        self.assertEqual(found["rule"], "lost-vectorization")
        self.assertEqual(self.marked_line(found), f"v{CHANGED} = a[i] + {CHANGED};")

    def test_loops_that_were_all_rewritten_are_all_judged(self):
        def rewritten(method, number):
            shapes.loop(method, number, is_vector=number != CHANGED, like=number + 1000)

        (found,) = findings(self.diff(shapes.in_a_row(shapes.loop), shapes.in_a_row(rewritten), 1))
        self.assertIn(str(CHANGED + 1000), self.marked_line(found))

    def test_the_one_new_allocation_is_found_among_shuffled_ones(self):
        def all_but_one(method, number):
            (shapes.branch if number == CHANGED else shapes.allocation)(method, number)

        old, new = shapes.in_one_loop(all_but_one), shapes.in_one_loop(shapes.allocation)
        (found,) = findings(self.diff(old, new, 1))
        self.assertEqual(found["rule"], "new-allocation")
        self.assertEqual(self.marked_line(found), f"v{CHANGED} = a[i] + {CHANGED};")
