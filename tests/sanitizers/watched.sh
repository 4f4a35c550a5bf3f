# watched.sh COMMAND...: runs a test, and fails if any process wrote a sanitizer's report.
# A sanitizer slows programs unevenly, so a test that fails without a report gets a second try.
for _ in 1 2; do
    status=0
    "$@" || status=$?
    if compgen -G "$BUILD/reports/*" >/dev/null; then
        echo "FAILED: a sanitizer has reported"
        tail -v -n +1 "$BUILD"/reports/*
        rm "$BUILD"/reports/*
        exit 1
    fi
    ((status != 0 && status != 77)) || break
done
exit "$status"
