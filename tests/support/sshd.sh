# shellcheck shell=bash disable=SC2154
# A real sshd on loopback, as the host `lab`. Its home, $lab, has no passtime, and its login script
# is noisy. Needs $work and $BUILD, and leaves the server's pid in $sshd_pid.
lab=$work/lab
lab_cache=$lab/.cache/passtime

# The user's own ssh, reading a configuration of the test's. ssh finds its home without $HOME.
make_ssh_client() {
    mkdir -p "$work/ssh/bin"
    printf '#!/bin/sh\nexec %s -F %s/ssh/config "$@"\n' "$(command -v ssh)" "$work" \
        >"$work/ssh/bin/ssh"
    chmod +x "$work/ssh/bin/ssh"
    PATH=$work/ssh/bin:$PATH
    echo "* $(<"$work/ssh/host_key.pub")" >"$work/ssh/known_hosts"
    cat >"$work/ssh/config" <<END
Host far
    ProxyCommand $BUILD/tests/bin/relay $sshd_port 50 $work/ssh/relay
Host stranger
    UserKnownHostsFile $work/ssh/new_hosts
Host *
    ProxyCommand $BUILD/tests/bin/relay $sshd_port 0 $work/ssh/relay
    IdentityFile $work/ssh/key
    IdentitiesOnly yes
    IdentityAgent none
    UserKnownHostsFile $work/ssh/known_hosts
    GlobalKnownHostsFile none
    CheckHostIP no
END
}

listen_on_port() {
    : >"$work/ssh/log"
    /usr/sbin/sshd -D -f "$work/ssh/sshd_config" -p "$sshd_port" -E "$work/ssh/log" &
    sshd_pid=$!
    until grep -q "Server listening" "$work/ssh/log"; do
        kill -0 "$sshd_pid" 2>/dev/null || return
        sleep 0.05
    done
}

# It sends $work/banner, if there is one, before the log-in.
start_sshd() {
    mkdir -p "$work/ssh" "$lab/bin"
    # Root's sshd wants this folder, which the system makes only when it starts its own.
    ((EUID != 0)) || mkdir -p /run/sshd
    ssh-keygen -qt ed25519 -N '' -f "$work/ssh/host_key"
    ssh-keygen -qt ed25519 -N '' -f "$work/ssh/key"
    cat >"$work/ssh/login" <<END
echo "Welcome to the lab"; printf 'a warning\\n' >&2; printf '\\223\\001 and no line end'
echo >>$work/ssh/logins
exec sh -c "\$SSH_ORIGINAL_COMMAND"
END
    cat >"$work/ssh/sshd_config" <<END
ListenAddress 127.0.0.1
HostKey $work/ssh/host_key
AuthorizedKeysFile $work/ssh/key.pub
PidFile none
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitUserRC no
SetEnv HOME=$lab PATH=$lab/bin:/usr/bin:/bin VK_ICD_FILENAMES=$VK_ICD_FILENAMES PASSTIME_QUEUE_FOLDER=$work
ForceCommand exec sh $work/ssh/login
Banner $work/banner
END
    for _ in {1..20}; do
        sshd_port=$((20000 + RANDOM % 10000))
        listen_on_port && break
    done
    make_ssh_client
}

stop_sshd() {
    kill "$sshd_pid"
    wait "$sshd_pid" || true
}

# cut_link KILL|STOP: ends the newest connection, or makes it fall silent.
cut_link() {
    kill "-$1" "$(<"$work/ssh/relay")"
}

lab_processes() {
    grep -lsaF "HOME=$lab" /proc/[0-9]*/environ || true
}

lab_is_tidy() {
    [[ -z $(lab_processes) ]] && ! compgen -G "$lab_cache/work-*" >/dev/null
}
