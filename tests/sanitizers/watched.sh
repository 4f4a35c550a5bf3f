# watched.sh COMMAND...: runs a test, and fails if any process wrote a sanitizer's report.
# It skips those that PASSTIME_LEFT_OUT names.
for name in ${PASSTIME_LEFT_OUT:-}; do
    [[ ${*: -1} != */"$name" ]] || exit 77
done
status=0
"$@" || status=$?
if compgen -G "$BUILD/reports/*" >/dev/null; then
    echo "FAILED: a sanitizer has reported"
    tail -v -n +1 "$BUILD"/reports/*
    rm "$BUILD"/reports/*
    exit 1
fi
exit "$status"
