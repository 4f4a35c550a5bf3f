# watched.sh COMMAND...: runs a test, and fails if any process wrote a sanitizer's report.
status=0
"$@" || status=$?
for report in "$BUILD"/reports/*; do
    [[ -e $report ]] || exit "$status"
    echo "FAILED: a sanitizer wrote ${report##*/}"
    cat "$report"
    rm "$report"
done
exit 1
