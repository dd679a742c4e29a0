"""The Maven and Gradle plugins, from a local repository, on a project of two modules.

They carry the build under test, with its sanitizers. test_install.py has the bundle of a plain one.
"""

import json
import shutil
import subprocess
import zipfile
from pathlib import Path

from shares import only_with
from support import JITGATE, ROOT, findings, jdk, missing, program
from test_toolchains import GRADLE, Toolchain

CORPUS = ROOT / "corpus/jmh/src/main/java/com/acme"
OFFSET = "signal/src/main/java/com/acme/signal/Offset.java"
QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms256m"
CACHED = "-Djitgate.args=--cache ../../cache"
CONFIG = """\
cases:
  - name: signal
    jmh: {folder}/jitgate.classpath
    params: {{size: [1024]}}
"""

PARENT_POM = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.acme</groupId><artifactId>parent</artifactId><version>1.0</version>
  <packaging>pom</packaging>
  <modules><module>signal</module><module>bench</module></modules>
  <properties>
    <maven.compiler.source>8</maven.compiler.source>
    <maven.compiler.target>8</maven.compiler.target>
  </properties>
  <build><pluginManagement><plugins>
    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
    <plugin>
      <groupId>jitgate</groupId><artifactId>jitgate-maven-plugin</artifactId>
      <version>VERSION</version>
    </plugin>
  </plugins></pluginManagement></build>
</project>
"""
MODULE_POM = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>com.acme</groupId><artifactId>parent</artifactId><version>1.0</version></parent>
  <artifactId>{}</artifactId>
  {}
</project>
"""
BENCH_POM = """\
  <dependencies>
    <dependency>
      <groupId>com.acme</groupId><artifactId>signal</artifactId><version>1.0</version>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId><artifactId>jmh-generator-annprocess</artifactId>
      <version>1.37</version><scope>test</scope>
    </dependency>
  </dependencies>
  <build><plugins>
    <plugin>
      <artifactId>maven-toolchains-plugin</artifactId><version>3.2.0</version>
      <executions><execution><goals><goal>toolchain</goal></goals></execution></executions>
      <configuration><toolchains><jdk><version>8</version></jdk></toolchains></configuration>
    </plugin>
    <plugin>
      <groupId>jitgate</groupId><artifactId>jitgate-maven-plugin</artifactId>
      <executions><execution>
        <goals><goal>check</goal></goals>
        <configuration>
          <args><arg>--report</arg><arg>junit=target/my junit.xml</arg></args>
        </configuration>
      </execution></executions>
    </plugin>
  </plugins></build>
"""
TOOLCHAINS = """\
<toolchains><toolchain>
  <type>jdk</type><provides><version>8</version></provides>
  <configuration><jdkHome>{}</jdkHome></configuration>
</toolchain></toolchains>
"""

SETTINGS = """\
pluginManagement { repositories { mavenLocal() } }
include 'signal', 'bench'
"""
BENCH_GRADLE = """\
buildscript { dependencies { classpath fileTree('../lib') } }
plugins { id 'jitgate' version 'VERSION' }
apply plugin: 'me.champeau.jmh'
repositories { mavenLocal() }
dependencies { jmh project(':signal') }
jmh { jmhVersion = '1.37' }
java { toolchain { languageVersion = JavaLanguageVersion.of(8) } }
jitgateCheck { args = ['--report', 'junit=build/my junit.xml'] }
"""


class Plugin(Toolchain):
    """The toolchain is JDK 8, which prints no code without the bundle's disassembler plugin."""

    def setUp(self):
        super().setUp()
        self.version = self.run_jitgate("--version").stdout.split()[1]
        self.write(".gitignore", "target\nbuild\n.gradle\n*.json\n")
        shutil.copytree(CORPUS / "signal", (self.dir / OFFSET).parent)

    def add_benchmark(self, source_set):
        source = (CORPUS / "bench/PipelineBench.java").read_text()
        self.write(f"bench/src/{source_set}/java/com/acme/bench/PipelineBench.java", source)

    def make_repository(self):
        """It shares the user's downloads, and never gets at a plugin that the user installed."""
        self.repository = self.dir.parent / "repository"
        self.repository.mkdir()
        for group in (Path.home() / ".m2/repository").glob("*"):
            if group.name != "jitgate":
                (self.repository / group.name).symlink_to(group)
        return f"-Dmaven.repo.local={self.repository}"

    def install(self, plugin):
        self.build(program("cmake"), "--build", JITGATE.parent, "--target", plugin)
        name = f"jitgate-{plugin}"
        jar = self.repository / "jitgate" / name / self.version / f"{name}-{self.version}.jar"
        with zipfile.ZipFile(jar) as archive:
            self.assertIn(b"libgit2", archive.read("META-INF/licenses/NOTICE"))

    def tool(self, *args, fails=False):
        options = {"cwd": self.dir, "env": self.env, "text": True, "capture_output": True}
        done = subprocess.run([*self.command, *args], check=False, **options)
        output = done.stdout + done.stderr
        self.assertEqual(done.returncode != 0, fails, output)
        return output

    def assert_gates(self, record, check, explain, folder, old_side):
        self.assertIn("jitgate check could not tell", self.tool(*check, fails=True))
        self.assertIn("1 baseline written", self.tool(*record, CACHED))
        self.assertEqual(len(list(self.dir.glob("bench/baselines/jdk8-*/signal/*"))), 1)
        self.assertRegex(self.tool(*check, CACHED), "(?s)PASS.*1 case reused")
        self.assertIn("<testsuite", (self.dir / "bench" / folder / "my junit.xml").read_text())

        # The edit is in the other module, whose sources only the build knows of.
        self.commit()
        source = (self.dir / OFFSET).read_text().replace("i = 0", "i = 1")
        self.write(OFFSET, source.replace("in[i] + 128", "out[i - 1] * in[i] + 128"))
        words = f"{CACHED} {old_side} HEAD --report 'json=my report.json'"
        output = self.tool(*check, words, fails=True)
        self.assertIn("jitgate check found a regression", output)
        self.assertNotIn("GateFailure", output)
        self.assertIn("out[i] = out[i - 1] * in[i] + 128;", output)
        report = json.loads((self.dir / "bench/my report.json").read_text())
        found = {(f["rule"], f["path"], f["line"]) for f in findings(report)}
        self.assertIn(("lost-vectorization", OFFSET, 8), found)

        self.assertIn("<- scalar loop", self.tool(*explain))
        self.assertIn("jitgate is not run", self.tool(*check, "-Djitgate.skip=true"))
        self.assertEqual(list((self.dir / "bench" / folder / "jitgate").iterdir()), [])


@only_with("maven-plugin")
class Maven(Plugin):
    def test_verify_is_the_gate(self):
        self.env["MAVEN_OPTS"] = f"{self.make_repository()} {QUICK_START}"
        self.install("maven-plugin")
        toolchains = self.write("../toolchains.xml", TOOLCHAINS.format(jdk(8)))
        self.command = [program("mvn"), "-B", "-t", toolchains]
        self.write("pom.xml", PARENT_POM.replace("VERSION", self.version))
        self.write("signal/pom.xml", MODULE_POM.format("signal", ""))
        self.write("bench/pom.xml", MODULE_POM.format("bench", BENCH_POM))
        self.add_benchmark("test")
        # This build reaches the plugin's check, which must not start jitgate again.
        build = f"build: mvn -B -q -t '{toolchains}' -f .. verify -DskipTests\n"
        self.write("bench/jitgate.yml", build + CONFIG.format(folder="target"))

        self.assert_gates(
            record=["package", "-DskipTests", "jitgate:record"],
            check=["verify", "-DskipTests"],
            explain=["test-compile", "jitgate:explain"],
            folder="target",
            old_side="--against",
        )


@only_with("gradle-plugin")
class Gradle(Plugin):
    def test_check_is_the_gate(self):
        if not (GRADLE / "gradle").exists():
            missing("Gradle")
        self.fetch(
            "me.champeau.jmh:jmh-gradle-plugin:0.7.2",
            "org.openjdk.jmh:jmh-generator-bytecode:1.37",
        )
        self.use_jdk(17)
        self.env["PATH"] = f"{GRADLE}:{self.env['PATH']}"
        self.env["GRADLE_USER_HOME"] = str(self.dir.parent / "gradle")
        self.write(
            "../gradle/gradle.properties",
            f"org.gradle.jvmargs={self.make_repository()} {QUICK_START}\n"
            f"org.gradle.java.installations.paths={jdk(8)}\n",
        )
        self.command = ["gradle", "--configuration-cache"]
        self.addCleanup(self.build, "gradle", "--stop")  # the daemons of that home alone
        self.install("gradle-plugin")
        self.write("settings.gradle", SETTINGS)
        self.write(
            "signal/build.gradle", "plugins { id 'java' }\ncompileJava.options.release = 8\n"
        )
        self.write("bench/build.gradle", BENCH_GRADLE.replace("VERSION", self.version))
        self.add_benchmark("jmh")
        self.write("bench/jitgate.yml", CONFIG.format(folder="build"))

        # --against would start a second Gradle, for which a share has no time.
        self.assert_gates(["jitgateRecord"], ["check"], ["jitgateExplain"], "build", "--base")
