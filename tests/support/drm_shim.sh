# shellcheck shell=bash
# The real RADV and NVK. Mesa's drm-shim stands in for the kernel, so they compile all and execute
# nothing. Skips the test where they are missing.
libraries=/usr/lib/$(uname -m)-linux-gnu
manifest_of() { compgen -G "/usr/share/vulkan/icd.d/$1_icd*.json" | grep -v i686 | sed -n 1p; }
if [[ ! -e $libraries/libamdgpu_noop_drm_shim.so || ! $(manifest_of nouveau) || ${PASSTIME_SANITIZER:-} ]]; then
    echo "skipped: it needs mesa-drm-shim and NVK, and no sanitizer, since the shim is preloaded"
    exit 77
fi

# shim_variables radeon|nouveau: prints what an app needs in its environment, one to a line.
shim_variables() {
    echo "VK_DRIVER_FILES=$(manifest_of "$1")"
    case $1 in
    radeon) printf '%s\n' "LD_PRELOAD=$libraries/libamdgpu_noop_drm_shim.so" AMDGPU_GPU_ID=navi21 ;;
    nouveau) printf '%s\n' "LD_PRELOAD=$libraries/libnouveau_noop_drm_shim.so" NOUVEAU_CHIPSET=174 ;;
    esac
}
