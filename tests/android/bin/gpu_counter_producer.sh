# shellcheck shell=bash
# As the real one does, it ends the process that its pid file names, whatever that is.
pid_file=$PHONE/data/local/tmp/gpu_counter_producer.pid
[[ ! -e $pid_file ]] || kill "$(<"$pid_file")"
printf %s $$ >"$pid_file"
echo $$ >"$PHONE/producer"
exec -a gpu_counter_producer sleep 600
