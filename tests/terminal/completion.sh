# The Tab key, in bash and in zsh.
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"

mkdir -p "$XDG_CONFIG_HOME/passtime" "$work/.ssh" "$work/here/shots"
cat >"$XDG_CONFIG_HOME/passtime/config.yaml" <<'END'
devices: {bench: ssh:lab}
presets: {harbour: {command: vkcube}}
END
echo "faraway ssh-ed25519 AAAA" >"$work/.ssh/known_hosts"
touch "$work/here/"{"my game.passtime",my.txt}
cat >"$work/.bashrc" <<END
PS1='> '
source /usr/share/bash-completion/bash_completion
source "$SOURCE/completion/passtime.bash"
complete -W --its-own-flag game
END
cat >"$work/.zshrc" <<END
PS1='> '
fpath=("$SOURCE/completion" \$fpath)
autoload -U compinit && compinit -u -D
_game() { compadd -- --its-own-flag }
compdef _game game
END

# becomes TYPED REST: Tab adds that, and the cursor ends up at its %.
becomes() {
    keys C-u C-l
    keys -l -- "passtime $1"$'\t%'
    eventually has_line "> passtime $1$2"
}
has_line() { grep -qxF -- "$1" <<<"$(screen)"; }

for shell in bash zsh; do
    launch 100 30 env -C "$work/here" HOME="$work" ZDOTDIR="$work" PATH="$BUILD:$PATH" "$shell"
    see '^>'
    becomes 'fr' 'ame %'
    becomes 'frame --prec' 'ision %'
    becomes 'frame -d be' 'nch %'
    becomes 'frame -d ss' 'h:%'
    becomes 'frame -d ssh:fara' 'way %'
    becomes 'live -d ssh:lab --preset=h' 'arbour %'
    becomes 'system --trace frames,p' 'asses %'
    becomes 'export --to r' 'enderdoc %'
    becomes 'explain my' '\ game.passtime %'
    becomes 'frame --capture=my.' 'txt %'
    becomes 'frame -d ssh:lab --env A=b -- game --its' '-own-flag %'
    becomes 'frame -- passtime-ad' 'b %'
done
