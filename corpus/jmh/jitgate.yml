build: mvn -q package -DskipTests
cases:
  - name: signal
    jmh: target/benchmarks.jar
