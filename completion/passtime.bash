# Completes passtime, for bash-completion. passtime itself knows the words: see src/cli/complete.c.
# shellcheck shell=bash disable=SC2034

_passtime() {
    local cur prev words cword kind word offset lead=''
    _init_completion -n =: || return
    local typed lines before=("${words[@]:1:cword-1}")
    mapfile -t lines < <("${1/#\~\//$HOME/}" --complete "${before[@]/#\~\//$HOME/}" "$cur" 2>/dev/null)
    kind=${lines[0]-}

    if [[ $kind == app* ]]; then
        # COMP_WORDS is also split at = and :, so count through it by length.
        printf -v lead %s "${words[@]:0:${kind#app }+1}"
        for ((offset = 0; offset < COMP_CWORD && ${#lead} > 0; offset++)); do
            lead=${lead:${#COMP_WORDS[offset]}}
        done
        _command_offset "$offset"
        return
    fi

    [[ $cur != --*=* ]] || cur=${cur#*=}
    typed=$cur
    case $kind in
    files) _filedir ;;
    profiles) _filedir passtime ;;
    folders) _filedir -d ;;
    hosts)
        _known_hosts_real -a -- "${cur#ssh:}"
        COMPREPLY=("${COMPREPLY[@]/#/ssh:}")
        ;;
    esac
    [[ $typed != *,* ]] || lead=${typed%,*},
    for word in "${lines[@]:1}"; do
        word=$lead${word%%$'\t'*}
        [[ $word != "$typed"* ]] || COMPREPLY+=("$word")
    done
    [[ $kind == nothing || $kind == hosts ]] || return 0

    for offset in "${!COMPREPLY[@]}"; do
        printf -v word %q "${COMPREPLY[offset]}"
        COMPREPLY[offset]=${word//\\,/,}
    done
    [[ ${#COMPREPLY[@]} != 1 || ${COMPREPLY[0]} != *: ]] || compopt -o nospace
    __ltrim_colon_completions "$typed"
}

complete -F _passtime passtime
