# A host with no agent of its own sends each device the kit for its architecture.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/sshd.sh
source "$SOURCE/tests/support/sshd.sh"
start_sshd
background+=("$sshd_pid")

install -D "$BUILD/passtime" host/bin/passtime
PATH=$work/host/bin:$PATH
# Each kit is this machine's build, with its own name after the end of each file.
for machine in aarch64 riscv64; do
    kit=host/libexec/passtime/$machine-linux-gnu
    mkdir -p "$kit"
    for file in passtime-agent passtime-sample libVkLayer_passtime.so; do
        { cat "$BUILD/$file" && echo "$machine"; } >"$kit/$file"
    done
done

pretend() {
    printf '#!/bin/sh\n%s "$@" | sed s/%s/%s/\n' "$(command -v uname)" "$(uname -m)" "$1" \
        >"$lab/bin/uname"
    chmod +x "$lab/bin/uname"
}

for machine in riscv64 aarch64; do
    pretend "$machine"
    run 0 devices -d ssh:lab
    check "$machine gets its own kit" \
        diff -r "host/libexec/passtime/$machine-linux-gnu" "$lab_cache/agents/"*"-$machine"
done
profile far -d ssh:lab --sample --frame 2 -- --size 64x36 --headless
expect far '[.complete, (.stages | length)]' '[true, 5]'

pretend ppc64le
run 1 frame -d ssh:lab --sample
says "its architecture is ppc64le" "installing.md"
