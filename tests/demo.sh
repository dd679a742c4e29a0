#!/usr/bin/env bash
# Makes a harmless-looking edit, and shows the gate say what changed, where, why, and what it costs.
set -euo pipefail
program=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

jitgate() { "$program" "$@"; }

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

cat >Mixer.java <<'END'
public class Mixer {
    static void mix(int[] left, int[] right, int[] out) {
        for (int i = 1; i < out.length; i++) {
            out[i] = left[i] + right[i];
        }
    }

    public static void main(String[] args) {
        int[] left = new int[1024], right = new int[1024], out = new int[1024];
        for (int round = 0; round < 20_000; round++) {
            mix(left, right, out);
        }
    }
}
END
git init -q .
show jitgate init --method Mixer::mix
git add .
git -c user.name=demo -c user.email=demo@example.invalid -c commit.gpgsign=false \
    commit -qm "Add the gate"
show jitgate check --quiet --against HEAD

sed -i 's/+ right\[i\];/+ right[i] + (out[i - 1] >> 1);/' Mixer.java
show git --no-pager diff --unified=0 Mixer.java
status=0
show jitgate check --quiet --against HEAD || status=$?
printf '\nExit code %d.\n' "$status"
((status == 1))
