# Every key of format 1.
build: [javac, Sample.java]
jvm_args: [-Dall=1]
env: {SHARED: "yes"}
timeout: 600
rules: {code-growth: off}
thresholds: {more-spills: 5, less-unrolling: 60, code-growth: 70}
cases:
  - name: group/sample one
    source: Sample.java
    classpath: lib
    args: [first]
    methods: ["Sample::add", "Sample::mixed"]
    jvm_args: ["-Down=a b"]
    env: {OWN: "1"}
    dir: .
    timeout: 300
    min_jdk: 17
    rules: {more-spills: regression, narrower-vectors: warning}
    thresholds: {more-spills: 6}
    expect: {method: "Sample::add", vectorized: true, vector_bits: 128, bounds_checks: 0, allocations: 1, locks: 2, calls: 3}
    allow:
      - {rule: new-allocation, method: "Sample::mixed", match: Object, reason: It is kept.}
  - name: benchmarks
    jmh: target/benchmarks.jar
    include: "Hash.*"
    exclude: Slow
    params: {size: [10, 1000]}
    min_jdk: 99
  - name: command
    command: ./run all
    min_jdk: 99
  - name: canary
    source: Sample.java
    methods: ["Sample::add"]
    min_jdk: 99
    canary: {rule: lost-vectorization, jvm_args: ["-XX:-UseSuperWord"]}
