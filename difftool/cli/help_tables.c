// The text that --help and the man page share, besides that of the commands and options.
#include "difftool/cli/help.h"

static const Definition examples[] = {
    {IN(INIT), "", "look at the project here, and write cases for it"},
    {IN(INIT), "--dry-run", "count the cases and time a check, and write nothing"},
    {IN(INIT), "--budget 60", "pick the benchmarks and parameters for a check of a minute"},
    {IN(INIT), "--method 'com.acme.codec.*'", "choose the methods to gate"},
    {IN(RECORD), "", "record every case; then commit baselines/"},
    {IN(RECORD), "--jdk 17 --jdk 21 hashing", "one case, on two JDKs"},
    {IN(CHECK), "", "compare with the work tree's baselines"},
    {IN(CHECK), "--base origin/main --format github --report markdown=summary.md",
     "in a pull request: annotations, and a summary"},
    {IN(CHECK), "--against HEAD~1", "without baselines"},
    {IN(CHECK), "--shard 1/2 --report json=shard-1.json", "half of the cases, for `jitgate merge`"},
    {IN(MERGE), "shard-1.json shard-2.json --report junit=jitgate.xml",
     "one verdict for both shards"},
    {IN(EXPLAIN), "Mixer.java", "run a file, and explain its hot methods"},
    {IN(EXPLAIN), "--jmh target/benchmarks.jar Hash --asm", "benchmarks, with their machine code"},
    {IN(EXPLAIN), "--method Parser::next -- mvn -q test", "one method, as the tests run it"},
    {IN(DIFF), "before.jit after.jit", "two snapshots"},
    {IN(DIFF), "--method Codec::decode old.log new.log", "one method in two assembly dumps"},
    {IN(DIFF), "--jdk 17 --jdk 21 Mixer.java", "what an upgrade does to a file"},
    {IN(DIFF), "--classpath codec-1.15.jar --classpath codec-1.17.jar Encode.java",
     "what a library's upgrade does, with timing"},
    {IN(DIFF), "--jmh old/benchmarks.jar --jmh target/benchmarks.jar Hash",
     "two builds of some benchmarks"},
    {IN(BISECT), "--install --jdk 17..25 Mixer.java", "which release made it worse"},
    {IN(BISECT), "--commits v1.2..HEAD --case hashing", "which commit did"},
    {IN(BISECT), "--jdk 21.0.4 --jdk 21.0.5 --flags Mixer.java",
     "which flags bring the old code back"},
    {IN(MATRIX), "--jdk 17 --jdk 21 --jdk 25 Mixer.java", "a file's methods on three JDKs"},
    {IN(MATRIX), "--jdk 11..25 --format markdown", "every case, on the JDKs in a range"},
    {IN(CAPTURE), "-o before.jit Mixer.java", "keep today's code, for `jitgate diff`"},
    {IN(CAPTURE), "-o app.jit --method 'com.acme.*' -- java -jar app.jar", "a whole application"},
    {IN(NORMALIZE), "before.jit --method Mixer::mix",
     "one method, without what differs from run to run"},
    {IN(JDKS), "--format json", "for a script"},
    {IN(COMPLETION), "fish -o ~/.config/fish/completions/jitgate.fish",
     "install them for one user"},
    {IN(MAN), "-o jitgate.1", "then read it with `man ./jitgate.1`"},
};

static const Definition terms[] = {
    {IN(INIT), "REGEX", "takes only the JMH benchmarks that it matches"},
    {WITH_WORKLOAD, "WORKLOAD",
     "File.java, --jmh JAR_OR_CLASSPATH [REGEX], --case NAME, or -- COMMAND ARG..."},
    {IN(EXPLAIN) | IN(DIFF) | IN(NORMALIZE), "INPUT",
     "a snapshot, a baseline, any HotSpot assembly dump (hsdis text, [MachCode] hex, a compile "
     "log, JMH's perfasm), REV:PATH in git, or - for standard input"},
    {WITH_CASES | IN(MATRIX), "CASE",
     "a case of jitgate.yml, a group (maps for maps/...), or a name with *"},
    {WITH_RANGES, "JDK", "in bisect and matrix, also a folder of JDKs, or a range such as 17..25"},
};

static const Definition exit_codes[] = {
    {-1, "0", "no regression; for bisect, the search finished"},
    {-1, "1", "at least one regression"},
    {-1, "2",
     "could not tell: bad usage or input, a failed workload, no baseline, a report that could not "
     "be written"},
};

static const Definition environment[] = {
    {-1, "JAVA_HOME", "the default JDK; without it, the java on PATH"},
    {-1, "JAVA_TOOL_OPTIONS", "flags for every JVM that a workload starts"},
    {-1, "NO_COLOR", "switches colours off"},
    {-1, "TMPDIR", "where scratch folders go"},
    {-1, "XDG_CACHE_HOME",
     "where installed JDKs and the captures of searches are kept; by default ~/.cache"},
    {-1, "GITHUB_WORKSPACE", "the repository's root, for paths in reports, if there is no .git"},
};

const Definitions help_examples = {examples, COUNT_OF(examples)},
                  help_terms = {terms, COUNT_OF(terms)},
                  help_exit_codes = {exit_codes, COUNT_OF(exit_codes)},
                  help_environment = {environment, COUNT_OF(environment)};
