"""Results do not depend on how many cases run at once."""

import shutil

from replay import PROFILE, Replay

NAMES = [f"group{number % 2}/case{number}" for number in range(6)]


class Jobs(Replay):
    def results_with(self, jobs):
        baselines = self.dir / "baselines"
        shutil.rmtree(baselines, ignore_errors=True)
        summary = self.run_jitgate("record", "--jobs", jobs).stdout
        recorded = self.files_in(baselines)
        self.assertEqual(len(recorded), len(NAMES))
        (baselines / PROFILE / f"{NAMES[2]}.jit").write_text("Damaged.")
        self.commit()
        return summary, recorded, self.report("check", "--base", "main", "--jobs", jobs, exit=2)

    def test_one_job_and_many_give_the_same_files_and_reports(self):
        self.configure(NAMES)
        self.assertEqual(self.results_with(1), self.results_with(5))

    def test_parameters_that_are_recorded_at_once_all_get_into_their_file(self):
        names = [f"bench/n={number}" for number in range(4)]
        baselines = self.dir / "baselines"
        self.configure(names)
        self.run_jitgate("record", "--jobs", 4)
        recorded = self.files_in(baselines)
        self.assertEqual(list(recorded), [f"{PROFILE}/bench~params.jit"])
        self.assertIn("0 baselines written, 4 unchanged", self.run_jitgate("record").stdout)
        self.assertEqual(self.files_in(baselines), recorded)

        self.commit()
        self.configure(names[1:])
        self.assertIn("removed n=0 in baselines/", self.run_jitgate("record").stdout)
        report = self.report("check", "--base", "main")
        self.assertEqual([m["status"] for m in report["methods"]], ["identical"] * 3)
        (caveat,) = report["caveats"]
        self.assertEqual(caveat["kind"], "no-longer-checked")
        self.assertIn("n=0", caveat["message"])
