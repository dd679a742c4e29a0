#!/bin/sh
# Stands in for a JVM as a case's command: puts the saved log $1 where the JVM was told to write.
# The quotes in JAVA_TOOL_OPTIONS are the shell's too.
options=${JAVA_TOOL_OPTIONS#*-XX:LogFile=}
eval "set -- \"\$1\" ${options%%/%p.log*}"
exec ln -s "$1" "$2/pid$$.log"
