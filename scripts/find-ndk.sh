#!/usr/bin/env bash
# find-ndk.sh TRIPLE: prints the path of the NDK's compiler for Android 10 on that processor.
set -euo pipefail
shopt -s nullglob
compiler=${1}29-clang

# Prints nothing unless that folder has it.
compiler_in() {
    local found=("$1"/toolchains/llvm/prebuilt/*/bin/"$compiler")
    [[ ! -x ${found[0]:-} ]] || realpath --no-symlinks "${found[0]}"
}

for variable in ANDROID_NDK_HOME ANDROID_NDK_ROOT ANDROID_NDK; do
    [[ ${!variable:-} ]] || continue
    compiler_in "${!variable}" | grep . && exit
    echo "$variable is ${!variable}, which has no toolchains/llvm/prebuilt/*/bin/$compiler." \
        "Set it to the top folder of an NDK, r21 or later." >&2
    exit 1
done

sdks=(${ANDROID_HOME:+"$ANDROID_HOME"} ${ANDROID_SDK_ROOT:+"$ANDROID_SDK_ROOT"}
    "$HOME/Android/Sdk" /usr/lib/android-sdk /opt/android-sdk)
ndks=()
for sdk in "${sdks[@]}"; do
    mapfile -t -O ${#ndks[@]} ndks < <(printf '%s\n' "$sdk"/ndk/*/ | sort --version-sort --reverse)
    ndks+=("$sdk/ndk-bundle")
done
mapfile -t -O ${#ndks[@]} ndks < <(
    printf '%s\n' {"$HOME",/opt,/usr/lib}/android-ndk*/ | sort --version-sort --reverse)
for ndk in "${ndks[@]}"; do
    [[ ! $ndk ]] || ! compiler_in "$ndk" | grep . || exit 0
done

cat >&2 <<END
The Android NDK is missing. No NDK with $compiler is in:
$(printf '  %s/ndk\n' "${sdks[@]}")
  $HOME/android-ndk*, /opt/android-ndk* or /usr/lib/android-ndk*
Install "NDK (Side by side)" in Android Studio's SDK Manager, or unpack the download from
https://developer.android.com/ndk/downloads and set ANDROID_NDK_HOME to its folder.
END
exit 1
