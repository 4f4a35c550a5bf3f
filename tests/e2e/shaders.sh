# A shader's source, GLSL in place of it, and the kinds of pipeline that only newer drivers have.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
own=$SOURCE/tests/cases/shaders

compile() { glslangValidator --quiet -V "$@"; }
shader_app() { profile "$1" --frame 3 --no-capture -- passtime-shader-app "${@:2}"; }
# details NAME ARGS...: leaves the JSON in NAME-details.json.
details() {
    run 0 shaders --relaunch --format json "$1.passtime" "${@:2}"
    cp out "$1-details.json"
}
fragment='.stages[0].pipelines[0].shaders[1]'

sed 's/= 300/= 2/' "$own/water.frag" >water.frag
compile -gVS --target-env vulkan1.2 -e main water.frag -o water.spv
shader_app water pipeline water.spv
id=$(jq -r "$fragment.id" water.json)
details water --source --statistics --assembly
expect water-details '[.stages[0].pipelines[0].shaders[].source.from]' '["spirv-cross", "spirv"]'
expect water-details "$fragment.source.text" "$(jq -Rs . water.frag)"
if ! vulkaninfo 2>/dev/null | grep VK_KHR_pipeline_executable_properties >/dev/null; then
    expect water-details "$fragment | [.statistics, .assembly, .absent_because]" \
        '[null, null, "the driver lacks VK_KHR_pipeline_executable_properties"]'
fi
run 2 shaders water.passtime --shader "$id"
run 1 shaders water.passtime --source
says --relaunch

# ---- GLSL for --replace-shader ----
replace() { run "$1" diff --relaunch water.passtime --replace-shader "$id=$2" --pairs 4 --format json; }
run 0 shaders --relaunch water.passtime --shader "${id:0:6}" --source
mkdir edits
echo '#define BLUE 0.4' >"edits/a blue.glsl"
{
    printf '\xef\xbb\xbf'
    sed 's/0\.8,/BLUE,/; s/^#version.*/&\n#extension GL_GOOGLE_include_directive : require\n#include "a blue.glsl"/' out |
        sed 's/$/\r/'
} >edits/windows.txt
replace 0 edits/windows.txt
cp out windows.json
expect windows '.picture | [.changed, .most]' '[65536, 102]'
run 1 diff --relaunch water.passtime --replace-shader "$id=edits/windows.txt" --pairs 4 --force \
    -o "edits/a blue.glsl"
says "is included by the new shader, and an input is never replaced"
printf '\xef\xbb\xbf#version 450\r\n\r\nvoid main() { wrong = 1; }\r\n' >wrong.frag
replace 1 wrong.frag
says "wrong.frag:3: 'wrong' : undeclared identifier" "    void main() { wrong = 1; }"
iconv -t UTF-16 water.frag >wide.frag
replace 1 wide.frag
says "wide.frag is neither SPIR-V nor text in UTF-8"
mkdir bare
check "a missing compiler is named" grep -q "glslangValidator is not installed.*glslang-tools" \
    <(PATH=$work/bare "$BUILD/passtime" diff water.passtime --replace-shader "$id=water.frag" 2>&1)

# vkcube's shaders name a version of GLSL that cannot say all that they need.
profile cube --frame 3 --no-capture -- vkcube --width 64 --height 64
cube=$(jq -r "$fragment.id" cube.json)
run 0 shaders --relaunch cube.passtime --shader "$cube" --source
cp out cube.frag
run 0 diff --relaunch cube.passtime --replace-shader "$cube=cube.frag" --pairs 4 --format json
cp out again.json
expect again .picture.verdict '"same"'

# ---- Shader objects and ray tracing ----
offers() { vulkaninfo 2>/dev/null | grep "$1 " >/dev/null || ! echo "skipped: the driver lacks $1"; }
kinds='[.stages[] | select(.name != "Final") | [.name, (.pipelines[] | [.shaders[].stage])]]'

if offers VK_EXT_shader_object; then
    echo '#version 450
        layout(local_size_x = 1) in; void main() {}' >idle.comp
    compile "$own/cover.vert" -o cover.spv
    compile idle.comp -o idle.spv
    shader_app objects objects cover.spv water.spv idle.spv
    expect objects "$kinds" '[["Objects", ["vertex"], ["vertex", "fragment"]], ["Sim", ["compute"]]]'
    expect objects '.stages[0].pipelines[1].shaders[1].id' "\"$id\""
    run 1 diff --relaunch objects.passtime --replace-shader "$id=water.frag"
    says "as a shader object, which passtime cannot replace"
fi

if offers VK_KHR_ray_tracing_pipeline; then
    for kind in rgen rmiss; do
        printf '#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}\n' >"idle.$kind"
        compile --target-env vulkan1.2 "idle.$kind" -o "$kind.spv"
    done
    shader_app rays rays rgen.spv rmiss.spv
    expect rays "$kinds" '[["Rays", ["miss", "raygen"]]]'
    details rays --stage Rays --source
    expect rays-details '[.stages[0].pipelines[0].shaders[].source.text | test("GL_EXT_ray_tracing")]' \
        '[true, true]'
    run 1 diff --relaunch rays.passtime --replace-shader "$(jq -r "$fragment.id" rays.json)=idle.rgen"
    says "cannot make a pipeline again that has ray tracing shaders"
fi
