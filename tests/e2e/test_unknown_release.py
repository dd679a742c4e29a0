"""A JDK that is newer than any that jitgate knows: a real one, with a later number in its logs."""

import json

from shares import slow
from support import ADD, Scratch, jdk

JAVA = """#!/bin/sh
"{home}/bin/java" "$@" || exit
grep -rlZ '<hotspot_log' "$TMPDIR" | xargs -0r sed -i 's/25\\.0\\.2/99.0.2/g; {edit}'
"""


class UnknownRelease(Scratch):
    def upgrade(self, edit, exit):
        self.write("future/release", 'JAVA_VERSION="99.0.2"\n')
        self.write("future/bin/java", JAVA.format(home=jdk(25), edit=edit)).chmod(0o755)
        (self.dir / "future/bin/javac").symlink_to(jdk(25) / "bin" / "javac")
        jdks = "--jdk", jdk(25), "--jdk", self.dir / "future"
        report = self.report("diff", *jdks, "-m", "K::kernel", self.write("K.java", ADD), exit=exit)
        return report["runs"][0]

    @slow
    def test_a_pass_rests_on_the_canaries(self):
        run = self.upgrade("", exit=0)
        self.assertIn("6 canaries were run there, and all triggered", json.dumps(run["notes"]))

    @slow
    def test_a_stub_that_was_renamed_keeps_it_from_passing(self):
        (error,) = self.upgrade("s/new_instance/make_object/", exit=2)["errors"]
        self.assertIn("JDK 99 is newer", error)
        self.assertIn("did not trigger new-allocation there", error)
