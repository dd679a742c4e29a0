#!/usr/bin/env bash
# The step of action.yml. It exits as jitgate does: 0 pass, 1 regression, 2 could not tell.
set -uo pipefail

folder=$(mktemp -d "$RUNNER_TEMP/jitgate.XXXXXX") || exit 2
arguments=()

finish() {
    local verdicts=(pass fail unknown)
    printf 'verdict=%s\nfolder=%s\n' "${verdicts[$1]}" "$folder" >>"$GITHUB_OUTPUT" || exit 2
    [[ $INPUT_SUMMARY == false ]] || cat "$folder/jitgate.md" >>"$GITHUB_STEP_SUMMARY" || exit 2
    [[ $INPUT_ANNOTATIONS == false ]] || cat "$folder/annotations.txt" || exit 2
    exit "$1"
}

# For a failure that jitgate left no report of. The reason is never a user's text.
give_up() {
    echo "jitgate: $1" >&2
    rm -f "$folder"/*
    printf '### ❓ jitgate COULD NOT TELL: %s\n' "$1" >"$folder/jitgate.md"
    printf '::error title=jitgate%%3A not checked::%s\n' "$1" >"$folder/annotations.txt"
    finish 2
}

find_program() {
    program=${INPUT_PROGRAM:-$(command -v jitgate)}
    if [[ -n $program ]]; then
        command -v -- "$program" >/dev/null || give_up "the input 'program' names no program."
        return
    fi
    program=$GITHUB_ACTION_PATH/build/jitgate
    [[ -x $program ]] || bash "$GITHUB_ACTION_PATH/dev" build ||
        give_up "jitgate could not be built. See the job's log, or install it and set 'program'."
}

# each_line TEXT COMMAND... runs the command with each line that is not blank as its last argument.
each_line() {
    local line
    while read -r line; do
        [[ -z $line ]] || "${@:2}" "$line"
    done <<<"$1"
}

# shellcheck disable=SC2317 # called through each_line
add() { arguments+=("$1$2"); }

# A pattern that matches nothing is passed on, so that jitgate reports it as missing.
# shellcheck disable=SC2317 # called through each_line
add_matches() { each_line "$(compgen -G "$1" || printf '%s' "$1")" add ''; }

[[ $INPUT_COMMAND =~ ^(check|merge)$ ]] || give_up "the input 'command' must be check or merge."
[[ "$INPUT_SUMMARY $INPUT_ANNOTATIONS ${INPUT_CACHE:=false} " =~ ^((true|false)\ ){3}$ ]] ||
    give_up "the inputs 'summary', 'annotations' and 'cache' must be true or false."
find_program

for report in json=jitgate.json markdown=jitgate.md sarif=jitgate.sarif junit=jitgate.xml \
    html=jitgate.html github=annotations.txt; do
    arguments+=("--report=${report%=*}=$folder/${report#*=}")
done
each_line "$INPUT_BASE" add --base=
each_line "$INPUT_AGAINST" add --against=
each_line "$INPUT_JDK" add --jdk=
each_line "$INPUT_SHARD" add --shard=
each_line "$INPUT_CONFIG" add --config=
# jitgate keeps to the folder jitgate-cache in there, which action.yml saves.
[[ "$INPUT_COMMAND $INPUT_CACHE" != 'check true' ]] || arguments+=("--cache=$RUNNER_TEMP")
arguments+=(--)
if [[ $INPUT_COMMAND == merge ]]; then
    each_line "$INPUT_REPORTS" add_matches
else
    each_line "$INPUT_CASES" add ''
fi

"$program" "$INPUT_COMMAND" "${arguments[@]}"
status=$?

# A crash, or a program that is not jitgate, must not be taken for a verdict.
headings=(PASS FAIL 'COULD NOT TELL')
if ((status > 2)) || [[ $(head -n 1 "$folder/jitgate.md" 2>/dev/null) != *"${headings[status]}:"* ]]; then
    give_up "jitgate ended with status $status and no report to match. See the job's log."
fi
finish "$status"
