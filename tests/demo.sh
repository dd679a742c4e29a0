#!/usr/bin/env bash
# Records a baseline, makes a harmless-looking edit, and shows the gate failing.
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
show jitgate record --quiet
git add .
git -c user.name=demo -c user.email=demo@example.invalid -c commit.gpgsign=false \
    commit -qm "Record baselines"
show jitgate check --quiet

sed -i 's/+ right\[i\];/+ right[i] + (out[i - 1] >> 1);/' Mixer.java
show git --no-pager diff --unified=0 Mixer.java
status=0
show jitgate check --quiet --base HEAD || status=$?
printf '\nExit code %d.\n' "$status"
((status == 1))
