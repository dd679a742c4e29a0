#!/usr/bin/env bash
# bundle.sh FOLDER PROGRAM JVM_LIBRARY...
#
# Makes FOLDER a jitgate that needs only glibc: the program, and each library that it loads, as this
# machine's packages have them. They are copied and not linked in, because Debian has no static
# libzip, nor the Kerberos that its static libgit2 asks for; and so a user can replace one, as the
# LGPL requires.
set -euo pipefail
export LC_ALL=C
checkout=$(dirname "$0")/..
folder=$1 program=$2
shift 2

# The JVM is told to search lib/jitgate, and must not find these there.
runtime=$folder/lib/runtime
licenses=$folder/licenses
rm -rf "$folder"
install -D -s "$program" "$folder/bin/jitgate"
install -D -s -m 644 -t "$folder/lib/jitgate" "$@"
install -D -m 644 "$checkout/LICENSE" "$licenses/jitgate"
mkdir "$runtime"

# dpkg may know a file below /usr/lib by its older name, below /lib.
package_of() {
    local file
    file=$(realpath "$1")
    dpkg-query --search "$file" 2>/dev/null || dpkg-query --search "${file#/usr}"
}

rows=$(
    ldd "$program" | while read -r name arrow path _; do
        [[ $arrow == '=>' ]] || continue
        if ! package=$(package_of "$path"); then
            echo "$name ($path) is from no Debian package, so its licence is not known." \
                "Make the bundle on Debian or Ubuntu, from their libraries." >&2
            exit 1
        fi
        package=${package%%: *}
        source=$(dpkg-query --show --showformat='${source:Package}=${source:Version}' "$package")
        [[ $source != glibc=* ]] || continue
        install -m 644 "$path" "$runtime/$name"
        install -m 644 "/usr/share/doc/${package%:*}/copyright" "$licenses/${package%:*}"
        printf '  %-24s %-20s %s\n' "$name" "${package%:*}" "$source"
    done | sort
)

# Debian's files only refer to the longer licences, and libgit2's names the LGPL without its place.
grep -ohE '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$licenses"/* | sort -u |
    xargs install -D -m 644 -t "$licenses/common-licenses"
install -m 644 -t "$licenses/common-licenses" /usr/share/common-licenses/LGPL-2.1

glibc=$(objdump -p "$folder/bin/jitgate" "$folder"/lib/*/* | grep -oP 'GLIBC_\K[0-9.]+' | sort -V | tail -1)
system=$(sed -n 's/^PRETTY_NAME=//p' /etc/os-release | tr -d '"')
cat >"$licenses/NOTICE" <<END
This jitgate needs glibc $glibc or later. It is under the MIT licence, in the file "jitgate".

It comes with these libraries, unchanged from $system:

$(printf '  %-24s %-20s %s' 'In lib/runtime' 'Its licences' 'Its source package')
$rows

The licences that those files refer to are in common-licenses. A library's source is what
"apt-get source NAME=VERSION" fetches on that system.

libgit2 is under the GPL, version 2, with an exception that lets any program link to it. Its xdiff
is under the LGPL, and so is libkeyutils. To use your own build of a library, replace its file in
lib/runtime. You may modify it, and reverse engineer jitgate to debug that.

Whoever passes these files on must also offer the source of the libraries under the GPL or the
LGPL, for example by publishing their source packages in the same place.
END
