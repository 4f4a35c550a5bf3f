# A small file that claims or unpacks to gigabytes gets a quick refusal that names the limit.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# A sanitizer reserves terabytes of addresses, so then only the messages are checked.
limit() {
    [[ -n ${PASSTIME_SANITIZER:-} ]] || ulimit -v 300000 -t 10
}

# refuses WORDS ARGS...: with the file `bomb`, in 300 MB and 10 s of CPU time.
refuses() {
    local status=0
    (limit && exec "${program:-passtime}" "${@:2}" >out 2>err <bomb) || status=$?
    check "the file is small, and the exit code is 1" test "$(wc -c <bomb)" -lt 2000000 -a $status = 1
    says "$1"
}

while read -r name words; do
    make-bomb "$name" >bomb
    refuses "$words" report bomb
done <<'END'
array limit of 1000000 values
string limit of 16 MiB
nesting nested deeper than the limit of 16
zeroes unpacks past the limit of 1 GiB
picture limit of 16384 pixels along
samples limit of 10000 samples asked for
works limit of 200000 submits and stages
unknown limit of 5000000 records
loops limit of 100000000 stages times loops
counters limit of 5000000 stages times counters
END
cp "$SOURCE/tests/saved/frame.passtime" huge
chmod u+w huge
truncate -s 5G huge
refuses "larger than the limit of 1073741824 bytes" report huge

for codec in lz4 zlib zstd; do
    has_gfxreconstruct || break
    make-bomb $codec >bomb
    refuses "passes the limit of 4 MiB" frame --capture bomb -o $codec.passtime
done

# The same message to the agent, and from one.
printf '\x94\x00\x01\xa5hello\xdd\xff\xff\xff\xff' >bomb
program=passtime-agent refuses "limit of 1000000 values"
mkdir other
cp "$BUILD/passtime" other
printf '#!/bin/sh\ncat "%s"\nexec cat >/dev/null\n' "$work/bomb" >other/passtime-agent
chmod +x other/passtime-agent
program=other/passtime refuses "limit of 1000000 values" frame --sample

{
    echo 'a0: &a0 [x, x, x, x, x, x, x, x, x, x]'
    for level in {1..12}; do
        echo "a$level: &a$level [$(printf "*a$((level - 1)), %.0s" {1..9})*a$((level - 1))]"
    done
} >bomb
refuses "limit of 10000 values" devices --config bomb
refuses "limit of 10000 values" report "$SOURCE/tests/saved/frame.passtime" --budget bomb
head -c 200000 /dev/zero | tr '\0' '[' >bomb
refuses "nested deeper than the limit of 16" devices --config bomb
refuses "larger than the limit of 262144 bytes" devices --config /dev/zero

# gzip members in a row unpack as one file: 2 GB here.
swell() {
    head -c 10000000 /dev/zero | tr '\0' "$1" | gzip -9 >member
    gzip >bomb
    for _ in {1..200}; do cat member; done >>bomb
}
swell '\n' <"$SOURCE/tests/fuzz/seeds/table.gfxinfo"
refuses "unpacks to over 100 times its size" report bomb
printf '\x0a\x02\x40\x01\x0a\x02\x40\x02\x0a\xff\xff\xff\xff\x0f' >bomb
refuses "more than 32 MiB" report bomb
check "no process or temporary file is left" is_tidy
