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
