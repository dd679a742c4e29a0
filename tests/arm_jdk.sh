#!/usr/bin/env bash
# usage: arm_jdk.sh FOLDER
# Unpacks Debian's arm64 JDK and qemu-user into FOLDER, and makes FOLDER/jdk a JDK that runs on this
# machine. apt works on lists of its own, so the host's packages and architectures stay as they are.
# QEMU_CPU chooses the processor: the default has NEON only, and max,sve256=on has SVE.
set -Eeuo pipefail

folder=$(realpath -m "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "$0: line $LINENO failed with status $?" >&2' ERR
root=$folder/root

arm_apt() {
    "$1" -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Acquire::Languages=none \
        -o Acquire::Retries=3 \
        -o Dir::State::Lists="$work/lists" -o Dir::State::Status="$work/status" \
        -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

unpack() {
    mkdir -p "$work/lists/partial" "$work/cache/archives/partial" "$root"
    touch "$work/status"
    cd "$work"
    arm_apt apt-get update
    # Not a pipe: a grep that stops at its first match would end apt-cache with SIGPIPE.
    local dependencies runtime
    dependencies=$(arm_apt apt-cache depends default-jre-headless)
    runtime=$(grep -om1 'openjdk-.*-jre-headless' <<<"$dependencies")
    arm_apt apt-get download "$runtime" libc6 libstdc++6 libgcc-s1 zlib1g
    for package in *.deb; do dpkg -x "$package" "$root"; done
    apt-get -qq -o APT::Sandbox::User="$(id -un)" download qemu-user-static
    # The package has an emulator for each architecture. tar stops reading when it has this one.
    tar -x -C "$root" --occurrence ./usr/bin/qemu-aarch64-static \
        < <(dpkg --fsys-tarfile qemu-user-static_*.deb 2>/dev/null || true)
}

# The JDK's configuration files are links into /etc.
repoint_links() {
    find "$root" -type l -lname '/*' | while read -r link; do
        ln -sfn "$root$(readlink "$link")" "$link"
    done
    [[ -e $root/lib ]] || ln -s usr/lib "$root/lib"
}

# Bytecode is the same everywhere, so the host's javac does the compiling.
write_jdk() {
    local homes=("$root"/usr/lib/jvm/java-[1-9][0-9]-openjdk-arm64)
    local home=${homes[0]} release=${homes[0]##*/java-}
    mkdir -p "$folder/jdk/bin"
    cp "$home/release" "$folder/jdk"
    # shellcheck disable=SC2016
    printf '#!/usr/bin/env bash\nexec %q -cpu "${QEMU_CPU:-neoverse-n1}" -L %q %q "$@"\n' \
        "$root/usr/bin/qemu-aarch64-static" "$root" "$home/bin/java" >"$work/java"
    printf '#!/usr/bin/env bash\nexec %q --release %q "$@"\n' \
        "$(realpath "$(command -v javac)")" "${release%%-*}" >"$work/javac"
    install "$work/javac" "$work/java" "$folder/jdk/bin"
}

rm -rf "$root" "$folder/jdk"
unpack
repoint_links
write_jdk
