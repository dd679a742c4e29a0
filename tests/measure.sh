#!/usr/bin/env bash
# Measures the figures in docs/performance.md. Needs the JDKs that `./dev test` installs.
# usage: measure.sh JITGATE [cost] [jmh] [jobs]
# The jmh and jobs figures are medians of ROUNDS runs, 3 unless that variable says otherwise.
set -euo pipefail
program=$1
shift
cd "$(dirname "$0")/.."
jdks=${XDG_CACHE_HOME:-$HOME/.cache}/jitgate-jdks
rounds=${ROUNDS:-3}
versions=(8.0.472 11.0.30 17.0.18 21.0.10 25.0.2)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

milliseconds() {
    local start
    start=$(date +%s%N)
    "$@" >/dev/null
    echo $((($(date +%s%N) - start) / 1000000))
}

median() { sort -n | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }

by_hand() { "$1/bin/javac" -d "$scratch" corpus/maps/AddInts.java && "$1/bin/java" -Xbatch -cp "$scratch" AddInts; }

cost() {
    local version round
    for version in "${versions[@]}"; do
        local capture=("$program" capture --jdk "$jdks/$version" -o "$scratch/k.jit" corpus/maps/AddInts.java)
        rm -f "$scratch"/*.ms
        for round in 1 2 3 4 5 6 7; do
            milliseconds by_hand "$jdks/$version" >>"$scratch/hand.ms"
            milliseconds "${capture[@]}" >>"$scratch/capture.ms"
        done
        # The kernel's own figure for the peak includes the JVMs, so it is sampled instead.
        "${capture[@]}" &
        local pid=$! peak=0 now
        while now=$(awk '/VmHWM/ { print $2 }' "/proc/$pid/status" 2>/dev/null) && [[ $now ]]; do
            peak=$now
        done
        wait
        echo "JDK $version: capture $(median <"$scratch/capture.ms") ms," \
            "by hand $(median <"$scratch/hand.ms") ms, jitgate's peak $((peak / 1024)) MiB"
    done
}

# The first record works out what to lower, and the later one and the check find it in the baseline.
time_benchmark() {
    local jdk=$1 size=$2 project=$scratch/jmh
    local options=(--quiet --jdk "$jdk" --config "$project/jitgate.yml")
    printf 'cases: [{name: b, jmh: target/benchmarks.jar, include: Pipeline, params: {size: %s}}]\n' \
        "$size" >"$project/jitgate.yml"
    rm -rf "$project/baselines"
    milliseconds "$program" capture "${options[@]}" --case b -o "$scratch/b.jit" >>"$scratch/capture.ms"
    milliseconds "$program" record "${options[@]}" >>"$scratch/first-record.ms"
    milliseconds "$program" record "${options[@]}" >>"$scratch/later-record.ms"
    milliseconds "$program" check "${options[@]}" >>"$scratch/check.ms"
}

benchmarks() {
    local version size round step
    cp -r corpus/jmh "$scratch"
    mvn -B -q -f "$scratch/jmh" package
    for version in "${versions[@]}"; do
        for size in 1024 10000000; do
            rm -f "$scratch"/*.ms
            for ((round = 0; round < rounds; round++)); do
                time_benchmark "$jdks/$version" "$size" 2> >(grep -v ': note: ' >&2)
            done
            printf 'JDK %s, %s elements:' "$version" "$size"
            for step in check capture later-record first-record; do
                printf ' %s %s ms' "$step" "$(median <"$scratch/$step.ms")"
            done
            echo
        done
    done
}

parallelism() {
    local check=("$program" check --quiet --jdk "$jdks/21.0.10") round jobs one two
    rm -f "$scratch"/*.ms
    for ((round = 0; round < rounds; round++)); do
        for jobs in 1 2; do milliseconds "${check[@]}" --jobs $jobs >>"$scratch/$jobs.ms"; done
    done
    one=$(median <"$scratch/1.ms") two=$(median <"$scratch/2.ms")
    echo "corpus check: $one ms with one job, $two ms with two," \
        "a ratio of $(awk "BEGIN { printf \"%.3f\", $two / $one }")"
}

(($#)) || set -- cost jmh jobs
for figure in "$@"; do
    case $figure in
    cost) cost ;;
    jmh) benchmarks ;;
    jobs) parallelism ;;
    *) echo "There is no figure '$figure'." >&2 && exit 2 ;;
    esac
done
