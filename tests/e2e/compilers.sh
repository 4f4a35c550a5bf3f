# Statistics and assembly from the real RADV and NVK compilers. Mesa's drm-shim stands in for the
# kernel, so the drivers compile all and execute nothing.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
libraries=/usr/lib/$(uname -m)-linux-gnu
manifest_of() { compgen -G "/usr/share/vulkan/icd.d/$1_icd*.json" | grep -v i686 | sed -n 1p; }
if [[ ! -e $libraries/libamdgpu_noop_drm_shim.so || ! $(manifest_of nouveau) || ${PASSTIME_SANITIZER:-} ]]; then
    echo "skipped: it needs mesa-drm-shim and NVK, and no sanitizer, since the shim is preloaded"
    exit 77
fi

# on_driver NAME SHIM VARIABLE REGISTERS INSTRUCTION
on_driver() {
    local name=$1 registers=$4 instruction=$5
    local env=(--env "LD_PRELOAD=$libraries/lib$2_noop_drm_shim.so" --env "$3"
        --env "VK_DRIVER_FILES=$(manifest_of "$name")")
    local shaders='.stages[].pipelines[].shaders[]'
    profile "$name" --frame 3 --no-capture "${env[@]}" --sample -- --size 64x36
    run 0 shaders --relaunch "$name.passtime" --statistics --assembly --format json
    cp out "$name-details.json"
    expect "$name-details" "[$shaders.stage] | unique" '["compute", "fragment", "vertex"]'
    expect "$name-details" "[$shaders.absent_because] | unique" '[null]'
    expect "$name-details" "[$shaders | .statistics[] | select(.name == \"$registers\") |
        .value > 0 and .description != null] | [length > 5, all]" '[true, true]'
    expect "$name-details" "[$shaders | .assembly[-1].text | test(\"$instruction\")] | all" true
    run 0 shaders --relaunch "$name.passtime" --statistics --assembly --stage bloom
    check "$name: the text has its statistics" grep -qE "^$registers +[0-9]+  [A-Z]" out
    check "$name: and its assembly" grep -qE "$instruction" out
}

on_driver radeon amdgpu AMDGPU_GPU_ID=navi21 VGPRs s_endpgm
on_driver nouveau nouveau NOUVEAU_CHIPSET=174 'Number of GPRs' exit
