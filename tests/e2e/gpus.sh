# --gpu, among two real drivers: lavapipe, and a copy of it under another name.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

first=$lavapipe
library=$(jq -r .ICD.library_path "$first")
[[ $library == /* ]] || library=/usr/lib/$(uname -m)-linux-gnu/$library
LC_ALL=C sed 's/llvmpipe (LLVM/twinpipe (LLVM/' "$library" >twin.so
jq --arg path "$work/twin.so" '.ICD.library_path = $path' "$first" >twin.json
VK_ICD_FILENAMES=$first:$work/twin.json

run 1 frame --gpu radeon --sample
says "matches no GPU" "  0  " "  1  " llvmpipe twinpipe
place=$(sed -n 's/^ *\([01]\)  llvmpipe.*/\1/p' err)
run 1 frame --gpu PIPE --sample
says "matches several GPUs"
run 1 frame --gpu 2 --sample
says "matches no GPU"

on() {
    expect "$1" '[.device.model[:8], warns("another GPU")]' "[\"$2\", false]"
}
test_case semaphore --gpu TWIN
on semaphore twinpipe
profile numbered --gpu "$place" --frame 2 -- vkcube
on numbered llvmpipe

VK_ICD_FILENAMES=$work/none.json run 1 frame --gpu 0 --sample
says "no Vulkan driver works" "apt install mesa-vulkan-drivers"
check "no process or temporary file is left" is_tidy

needs_program gfxrecon-replay
check "the app saw the chosen GPU" grep -qa twinpipe "$(capture_of semaphore)"
profile moved --gpu twin --capture "$(capture_of numbered)"
expect moved '[.device.model[:8], warns("another GPU")]' '["twinpipe", true]'
