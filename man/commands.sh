#!/bin/sh
# commands.sh PASSTIME: prints the --help of each command as roff, for the man page.
set -eu
commands=$("$1" --complete '' | sed '1d; s/[^a-z].*//')
[ -n "$commands" ]
for command in $commands; do
    echo ".SS passtime $command"
    "$1" "$command" --help | sed '/^For every command:/,$d' | awk '
        function roff(text) {
            gsub(/\\/, "\\e", text); gsub(/-/, "\\-", text); gsub(/~/, "\\(ti", text)
            while (match(text, /`[^`]*`/))
                text = substr(text, 1, RSTART - 1) "\\fB" substr(text, RSTART + 1, RLENGTH - 2) \
                    "\\fR" substr(text, RSTART + RLENGTH)
            return "\\&" text
        }
        /^$/ { print ".PP"; next }
        /^(Usage:)? +passtime / { sub(/^(Usage:)? +/, ""); print "\\fB" roff($0) "\\fR\n.br"; next }
        /^  (-[a-z],|   ) --/ {
            # A name ends at two spaces, or else at the column of the meanings.
            end = match(substr($0, 7), /  /) ? RSTART + 6 : 24
            name = substr($0, 1, end - 1); meaning = substr($0, end)
            sub(/^ +/, "", name); sub(/^ +/, "", meaning)
            print ".TP\n\\fB" roff(name) "\\fR\n" roff(meaning)
            next
        }
        /^ / { sub(/^ +/, ""); print ".br\n" roff($0); next }
        /:$/ { print ".PP\n\\fI" roff($0) "\\fR\n.br"; next }
        { print roff($0) }'
done | awk '$0 == ".PP" || $0 == ".br" { if (held != ".PP") held = $0; next }
    { if (held && $0 !~ /^\.(SS|TP)/) print held; held = ""; print }'
