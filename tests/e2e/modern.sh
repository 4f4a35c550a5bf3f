# Rays, meshes, shader objects, the newer descriptors, host copies, local reads and generated
# commands. The comments in tests/app/cases/ give the known values.
# A case that the driver or the headers lack is skipped, unless PASSTIME_TEST_CASES names it.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# measured CASE STAGES VERTICES INVOCATIONS RESTORED: false if it is skipped. A case that adds to
# a tally has to be restored. It also ends with 1 if looping has changed what it got.
measured() {
    local name=$1 status=0
    passtime-testapp "$name" --headless --frames 2 2>reason || status=$?
    if ((status == 77)) && [[ " ${PASSTIME_TEST_CASES:-} " != *" $name "* ]]; then
        echo "skipped $name: $(<reason)"
        return 1
    fi
    check "$name runs alone$(sed 's/^/; /' reason)" test "$status" = 0
    ((status == 0)) || return 1
    # Once its frame is measured, the app is asked to end. This one draws its last frames first.
    profile "$name" --no-capture --frame 3 -- \
        sh -c "trap '' TERM; passtime-testapp $name --headless --frames 5; echo \$? >$name.status"
    check "$name ends well after the loops" test "$(cat "$name.status")" = 0
    expect "$name" '[.complete, .frame.segments, .frame.drift, .frame.picture.after_looping]' \
        '[true, 1, false, "same"]'
    expect "$name" '[.stages[:-1][] | "\(.name): \(.kind)"] | join(", ")' "\"$2\""
    expect "$name" 'all(.stages[]; .duration.mean > 0)' true
    expect "$name" '[each("input_vertices"), each("compute_invocations")] | map(map(select(. != 0)))' \
        "[$3, $4]"
    expect "$name" .frame.restored "$5"
}

shader_of() { jq -r --arg name "$2" '.stages[] | select(.name == $name).pipelines[0].shaders[0].id' "$1.json"; }
optional='[.counters[].id | select(test("^(task|mesh|ray|built)_"))]'
builds='Build: other, Refit: other, Copy: other, Build top: other'

# Lavapipe traces and builds with compute shaders, which are not the app's.
if measured ray-pipeline "$builds, Trace: rays, Trace indirect: rays, Tally: render" '[12]' '[]' true; then
    expect ray-pipeline '[each("built_primitives"), each("ray_launches")]' \
        '[[2, 2, 0, 1, 0, 0, 0, 0], [0, 0, 0, 0, 8, null, 0, 0]]'
    expect ray-pipeline 'counter("ray_launches") | [.mean, .partial]' '[8, true]'
    expect ray-pipeline 'stage("Trace") | [.width, .height, .pipelines[0].shaders[].stage]' \
        '[4, 2, "raygen", "miss"]'
fi
if measured ray-query "$builds, Query: compute, Tally: render" '[6]' '[8]' true; then
    expect ray-query "[$optional, counter(\"built_primitives\").mean]" '[["built_primitives"], 5]'
fi
if measured indirect-build "$builds, Query: compute, Tally: render" '[6]' '[8]' true; then
    expect indirect-build 'each("built_primitives")' '[null, null, 0, null, 0, 0, 0]'
fi
measured micromap 'Build: other, Copy: other, Draw: render' '[3]' '[]' false || true

if measured mesh 'Mesh: render, Mixed: render' '[9]' '[]' false; then
    expect mesh '[each("task_invocations", "mesh_invocations", "samples_passed", "clipping_primitives")]' \
        '[[64, 32, 0], [192, 96, 0], [393216, 393216, 0], [null, null, 0]]'
    expect mesh 'each("fragment_invocations")[:2] | map(. >= 393216)' '[true, true]'
    run 0 draws mesh.passtime --relaunch --stage Mixed --format json
    cp out mesh-draws.json
    expect mesh-draws '.stages[0].draws | map([.vertices, .samples])' \
        '[[3, 65536], [0, 196608], [3, 65536], [3, 65536]]'
    run 0 explain mesh.passtime --relaunch --stage Mixed --format json
    cp out mesh-causes.json
    expect mesh-causes '[.. | objects | select(has("vertices_per_pixel")).vertices_per_pixel]' '[null]'
fi

if measured shader-objects 'Add: compute, Objects: render, Tally: render' '[6, 9]' '[3]' true; then
    expect shader-objects '[.stages[:2][] | [.pipelines[].shaders[].stage]]' \
        '[["compute"], ["vertex", "fragment"]]'
fi

# With these nobody knows which images are read, so none may be called unread.
if measured descriptor-buffer 'Add: compute, Tally: render' '[6]' '[2]' true; then
    expect descriptor-buffer '[.. | .images_followed? | values]' '[false]'
fi
echo '#version 450
    layout(local_size_x = 1) in; layout(binding = 0) buffer Tally { uint vertices; };
    void main() { atomicAdd(vertices, 3); }' >same.comp
if measured descriptor-heap 'Add: compute, Tally: render' '[12]' '[4]' true; then
    expect descriptor-heap '[.. | .images_followed? | values]' '[false]'
    run 0 diff descriptor-heap.passtime --relaunch --pairs 4 --format json \
        --replace-shader "$(shader_of descriptor-heap Add)=same.comp"
    cp out heap-edit.json
    expect heap-edit .picture.verdict '"same"'
fi
if measured descriptors2 'First: render, Second: render, Bound: render, Pushed: render' '[3, 6, 3, 6]' '[]' false; then
    expect descriptors2 '[.stages[:2][].writes[].stages]' '[[2], [3]]'
    expect descriptors2 '[.stages[:2][].findings[]]' '[]'
    expect descriptors2 "$optional" '[]'
fi

if measured host-copy 'Brighten: render, Copy: transfer' '[3]' '[]' true; then
    expect host-copy 'warns("made 2 host image copies, in [1-9][0-9]* µs")' true
fi

if measured local-read 'Local read: render' '[6]' '[]' false; then
    expect local-read 'stage("Local read") | [.counters.samples_passed.mean, .reads[].image == .writes[].image]' \
        '[32768, true]'
    run 1 export local-read.passtime --relaunch -o overdraw.png --stage 0 --image overdraw
    says "reads its own attachments"
fi

if measured generated 'Dispatches: other, Draws: render, Tally: render' '[12, 9]' '[3]' true; then
    expect generated 'warns("generated commands. They are timed and counted")' true
    run 1 diff generated.passtime --relaunch --replace-shader "$(shader_of generated Dispatches)=same.comp"
    says "generated commands name their own pipelines"
fi
if measured preprocessed 'CommandBuffer: other, Draws: render, Tally: render' '[null, 12, 9]' '[null]' true; then
    expect preprocessed 'warns("timed as a whole.*preprocessed")' true
fi

uploads='Fill: transfer, Upload: transfer, Upload indirect: transfer'
if measured addresses "Update: transfer, Copy: transfer, Add: compute, Draw: render, $uploads" '[6]' '[2]' true; then
    expect addresses '[.stages[].bytes | values]' '[12, 12, 1024]'
    expect addresses '[stage("Draw", "Upload", "Upload indirect").writes[].image] | [length, (unique | length)]' \
        '[3, 1]'
fi

((checks > 0)) || exit 77
