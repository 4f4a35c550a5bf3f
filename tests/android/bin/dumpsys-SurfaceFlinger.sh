# shellcheck shell=bash
echo 11111111
