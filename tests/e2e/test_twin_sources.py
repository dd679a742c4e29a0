"""Where two files could be a class's source, the one that it was compiled from is shown."""

import subprocess

from support import Scratch, jdk


def util(package, expression, padding=0):
    return f"""package {package};{chr(10) * padding}
public class Util {{
    public static int kernel(int x) {{
        return x > 9 ? {expression} : x;
    }}
    public static void main(String[] args) {{
        for (int i = 0; i < 20000; i++) kernel(i);
    }}
}}
"""


class TwinSources(Scratch):
    def shown(self, *workload):
        return self.run_jitgate(
            "explain", "--jdk", jdk(8), "-m", "acme.Util::kernel", *workload
        ).stdout

    def build_and_show(self, source, classes):
        (self.dir / classes).mkdir(parents=True)
        subprocess.run([jdk(8) / "bin" / "javac", "-d", classes, source], cwd=self.dir, check=True)
        return self.shown("--", "java", "-cp", classes, "acme.Util")

    def test_the_module_that_the_class_was_loaded_from(self):
        self.write("a/src/main/java/acme/Util.java", util("acme", "x * 3"))
        source = self.write("b/src/main/java/acme/Util.java", util("acme", "x * 5"))
        page = self.build_and_show(source, "b/target/classes")
        self.assertRegex(page, r"(?s)b/src/main/java/acme/Util.java:4.*x \* 5")

    def test_the_source_set_whose_lines_agree(self):
        self.write("src/main/java/acme/Util.java", util("acme", "x * 3"))
        source = self.write("src/main/java11/acme/Util.java", util("acme", "x * 5", padding=3))
        page = self.build_and_show(source, "target/classes")
        self.assertRegex(page, r"(?s)java11/acme/Util.java:7.*x \* 5")

    def test_the_package_of_a_file_that_javac_found(self):
        self.write("src/other/Util.java", util("other", "x * 5"))
        self.write("src/acme/Util.java", util("acme", "other.Util.kernel(x)"))
        page = self.shown("src/acme/Util.java")
        self.assertRegex(page, r"src/other/Util.java\n(.*\n)? +4 .*x \* 5")
