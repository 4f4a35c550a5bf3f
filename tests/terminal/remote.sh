# A lab machine in the full-screen interface: log-in questions, validation, and a lost link.
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"
# shellcheck source=tests/support/sshd.sh
source "$SOURCE/tests/support/sshd.sh"
printf 'Use of this lab is logged. %s Ask first.\n' "$(printf '.%.0s' {1..90})" >"$work/banner"
start_sshd
trap 'stop_sshd; clean_up' EXIT
cd "$work"
ssh-keygen -qp -P '' -N 'open sesame' -f ssh/key >/dev/null
mkdir -p config/passtime
cat >config/passtime/config.yaml <<'END'
default_device: shed
devices:
  shed: {address: "ssh:stranger", renderdoc: /nowhere}
presets:
  cube: {command: vkcube, device: shed, frame: 7, loops: 3, launches: 2, no-capture: yes}
END
# The second launch never gets to its frame.
cat >"$lab/bin/vkcube" <<END
#!/bin/sh
[ -e $lab/stall ] && [ -e $lab/launched ] && touch $lab/stalled && exec sleep 600
touch $lab/launched
exec /usr/bin/vkcube "\$@"
END
chmod +x "$lab/bin/vkcube"

answer() {
    eventually asks "$1"
    eventually says '#{alternate_on} #{mouse_any_flag}' '0 0'
    keys -l "$2"
    keys Enter
}

# The cursor stands behind the question, which is therefore no earlier one.
asks() {
    local column row
    read -r column row <<<"$(ask '#{cursor_x} #{cursor_y}')"
    ((column > 0)) && shows "$1" -S "$row" -E "$row"
}
log_in() { answer 'Enter passphrase' 'open sesame'; }

# follows UPPER LOWER: the two patterns match neighbouring rows.
follows() { grep -Eq -- "$2" <<<"$(screen | grep -E -A1 -- "$1")"; }

home 100 30
see 'shed +unavailable .*Host key verification'
keys v
see 'Select a device'
keys v
eventually asks 'continue connecting'
keys C-c
see 'Problem +cannot use ssh:stranger'
keys v
answer 'continue connecting.*\?$' yes
# What ssh says before a question stands above it, though it reaches the screen later.
eventually follows '^Warning: Permanently added' '^Use of this lab is logged\.'
eventually follows '^Use of this lab is logged\. +\.+$' '^\.+ Ask first\.$'
eventually follows 'Ask first\.$' '^Enter passphrase.*: ?$'
follows 'continue connecting.*\^C$' '^passtime: connecting to stranger; Ctrl-C goes back$' ||
    fail 'a question that was broken off is overwritten'
log_in
patience=60 see 'passed +Timestamps'
see '(failed|skipped) +RenderDoc'
lacks 'open sesame'
eventually says '#{alternate_on} #{mouse_any_flag}' '1 1'

touch "$lab/stall"
keys q n
see '\(\*\) shed'
keys Enter
see 'cube +preset'
keys -l cube
keys Enter
see 'Frame to take +7'
keys Enter
log_in
patience=60 eventually test -e "$lab/stalled"
see 'Device connected'
cut_link KILL
see 'Device lost'
see 'Timing failed: the link to ssh:stranger was lost'
eventually lab_is_tidy
rm "$lab/stall"
keys t r
see 'Start the app again'
keys y
log_in
keys t
patience=60 see 'Timing +done'
keys q
see 'Device connected'
see 'Total +[0-9.]+ [mµ]s'
see '[0-3]/3 kept'
keys q
see 'Saved vkcube'
keys q
see_restored 0

# A device is ready once a profile has logged in, though the check alone cannot.
rm ssh/new_hosts
home 100 30
see 'shed +unavailable .*Host key verification'
keys n Enter && see 'cube +preset'
keys -l cube
keys Enter && see 'Frame to take +7'
keys Enter
answer 'continue connecting.*\?$' yes
log_in
patience=60 see 'Tasks +4/4'
keys q && see 'Saved vkcube'
see 'shed +ready'
keys i && see 'passed +Timestamps'
keys q q && see_restored 0

# Ctrl-C is passtime's, and does not end the link that still has to bring the summary.
launch 100 30 env -C "$work" PATH="$PATH" "$passtime" validate --frame 1000000 -- vkcube
log_in
lab_runs_cube() { lab_processes | sed 's/environ$/maps/' | xargs -r grep -qs 'libvulkan_lvp'; }
eventually lab_runs_cube
sleep 1
keys C-c
see '^0 errors and .* in [1-9][0-9]* frames'
see_restored 0
