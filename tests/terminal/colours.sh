#!/bin/bash
# Colours and keys from a file that --config names.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"

cat >"$work/mine.yaml" <<'END'
colours:
  render: black on 214
  faint: "#ff8700"
keys: {quit: b}
END
launch 80 24 env TERM=tmux-256color "$passtime" view --config "$work/mine.yaml" "$(fixture sound)"
see 'b quit' && see '\[48;5;214m' -e && see '\[38;5;208m' -e
launch 80 24 env TERM=tmux-256color NO_COLOR=1 "$passtime" view --config "$work/mine.yaml" \
    "$work/sound.passtime"
see 'b quit' && see_no '8;5;' -e
launch 80 24 env -C "$work" "$passtime" --config mine.yaml
see 'Saved profiles' && see 'b quit'
