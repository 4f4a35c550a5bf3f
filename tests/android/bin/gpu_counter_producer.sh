# shellcheck shell=bash
echo $$ >"$PHONE/producer"
exec -a gpu_counter_producer sleep 600
