# shellcheck shell=bash
echo "Result: Parcel(NULL)"
