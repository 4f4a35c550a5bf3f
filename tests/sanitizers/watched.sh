# watched.sh COMMAND...: runs a test, and fails if any process wrote a sanitizer's report.
status=0
"$@" || status=$?
if compgen -G "$BUILD/reports/*" >/dev/null; then
    echo "FAILED: a sanitizer has reported"
    tail -v -n +1 "$BUILD"/reports/*
    rm "$BUILD"/reports/*
    exit 1
fi
exit "$status"
