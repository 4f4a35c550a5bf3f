# The time that a trend of 200 profiles takes to open, over that of 20.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

run 0 frame --sample --no-capture -o sample.passtime
for n in {001..200}; do cp sample.passtime "build$n.passtime"; done
files=(build*.passtime)

microseconds() {
    local start=${EPOCHREALTIME//[!0-9]/}
    passtime trend --batch "${files[@]:0:$1}" >/dev/null
    echo $((${EPOCHREALTIME//[!0-9]/} - start))
}
for _ in {1..20}; do echo "$(microseconds 20) $(microseconds 200)"; done | awk '
    { ratio = $2 / $1; sum += ratio; squares += ratio ^ 2; time += $2 }
    END { printf "trend: 200 profiles take %.2f s; over 20 (target 12): %.1f +-%.1f\n",
          time / NR / 1e6, sum / NR, 2.093 * sqrt((squares - sum ^ 2 / NR) / (NR - 1) / NR) }'
