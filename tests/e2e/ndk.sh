# ./quickstart android finds an NDK in its usual places, or says what is missing.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
unset ANDROID_{NDK_HOME,NDK_ROOT,NDK,HOME,SDK_ROOT}
export HOME="$work/a home"
compiler=toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android29-clang
make_ndk() { install -D /dev/null "$1/$compiler"; }
finds() { [[ $("$SOURCE/scripts/find-ndk.sh" aarch64-linux-android) == "$1/$compiler" ]]; }
refuses() { ! "$@" 2>err; }

if "$SOURCE/scripts/find-ndk.sh" aarch64-linux-android >/dev/null 2>&1; then
    echo "skipped: this machine has an NDK of its own"
    exit 77
fi
check "without an NDK, nothing is built" refuses "$SOURCE/quickstart" android
says "The Android NDK is missing" "$HOME/Android/Sdk/ndk" ANDROID_NDK_HOME
make_ndk "$HOME/android-ndk-r27c"
check "a download is found" finds "$HOME/android-ndk-r27c"
make_ndk "$HOME/Android/Sdk/ndk/9.0.1"
make_ndk "$HOME/Android/Sdk/ndk/28.2.1"
mkdir "$HOME/Android/Sdk/ndk/29.0.1"
check "Android Studio's newest whole one comes first" finds "$HOME/Android/Sdk/ndk/28.2.1"
make_ndk sdk/ndk-bundle
ANDROID_HOME=$work/sdk check "or that of the SDK that is named" finds "$work/sdk/ndk-bundle"
ANDROID_NDK_ROOT="$HOME/android-ndk-r27c/" check "or the one that is named" finds "$HOME/android-ndk-r27c"
check "no other takes the place of that one" refuses env ANDROID_NDK_HOME=sdk "$SOURCE/quickstart" android x86_64
says "ANDROID_NDK_HOME is sdk" x86_64-linux-android29-clang

check "without msgpack-c, nothing is built" refuses env MSGPACK_SOURCE=sdk \
    "$SOURCE/scripts/build-android-kit.sh" "$work/sdk/ndk-bundle/$compiler" kit
says "The source of msgpack-c is not in $work/sdk"
