# No output replaces an input, and each path may start with ~.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
mkdir home
export HOME=$work/home
small=(--size 64x64)
quick=(--no-capture --frame 2 --loops 2)

# spares FILE ROLE ARGS...: that command fails, names the file's role, and leaves the file as it is.
spares() {
    cp "$1" before
    run 1 "${@:3}"
    says "is $2, and an input is never replaced"
    check "$1 is as it was" cmp "$1" before
}

printf 'counters: {input_vertices: 1e9}\nframes: {p50: 100 s}\n' >budget.yaml
ln -s budget.yaml soft.yaml
ln budget.yaml hard.yaml
for name in budget.yaml soft.yaml hard.yaml; do
    spares budget.yaml "the budget" frame --sample --budget budget.yaml -o "$name" --force
done
: >own.yaml
printf '#!/bin/sh\nexec passtime-testapp scaled --headless\n' >game.sh
mkdir bin
install game.sh bin/game
for command in frame "live --duration 1" "system --duration 1"; do
    read -ra words <<<"$command"
    spares budget.yaml "the budget" "${words[@]}" --budget soft.yaml -o hard.yaml --force --sample
    spares own.yaml "the configuration" "${words[@]}" --config own.yaml -o own.yaml --sample
    spares bin/game "the app" "${words[@]}" -o bin/game --force --cwd bin -- ./game
    PATH=$work/bin:$PATH spares bin/game "the app" "${words[@]}" -o bin/game --force -- game
    spares game.sh "a file that the app is given" "${words[@]}" -o game.sh --force -- sh game.sh
done

make-profile sound sound.passtime
mkdir folder
ln -s ../sound.passtime folder/sound.png
spares sound.passtime "the profile itself" export sound.passtime --to png -o folder --force
spares own.yaml "the configuration" export sound.passtime --config own.yaml --to png -o own.yaml --force
cp "$SOURCE/tests/fuzz/seeds/framestats.gfxinfo" dump.txt
spares dump.txt "the profile itself" export dump.txt --to perfetto -o dump.txt --force

# A numbered name that is an input is passed over.
cp budget.yaml taken-2.yaml
printf '\n\n' | passtime frame --manual --no-capture --loops 2 --budget taken-2.yaml -o taken.yaml \
    --force --sample -- "${small[@]}" >out 2>err
check "a numbered input is as it was" cmp budget.yaml taken-2.yaml
says "saved taken.yaml" "saved taken-3.yaml"

# ---- ~ where no shell expands it ----
cp budget.yaml own.yaml home
run 0 frame --config=~/own.yaml --budget=~/budget.yaml --output=~/a.passtime "${quick[@]}" \
    --sample -- "${small[@]}"
run 0 report home/a.passtime --budget=~/budget.yaml
run 0 diff home/a.passtime home/a.passtime --budget=~/budget.yaml
run 0 live -o~/live.passtime --budget=~/budget.yaml --duration 0.5 --sample -- "${small[@]}"
run 0 system -o~/system.passtime --duration 0.3
run 0 export home/a.passtime -o~/a.png
run 0 shaders home/a.passtime --relaunch --output=~/shaders
check "all went to the home folder" ls home/{a,live,system}.passtime home/a.png home/shaders/*.spv
shader=$(basename "$(compgen -G 'home/shaders/*.spv' | sed -n 1p)")
: >home/new.spv
run 1 diff home/a.passtime --replace-shader "${shader%%.*}=~/new.spv"
says "$HOME/new.spv is empty"
ln -sf ../a.passtime "home/shaders/$shader"
spares home/a.passtime "the profile itself" shaders home/a.passtime --relaunch -o~/shaders --force

# ---- A first word that is no command ----
run 0 sound.passtime --format json
check "a profile opens" jq -e '.kind == "frame"' out
chmod +x dump.txt
run 0 dump.txt --format json
check "and so does a dump" jq -e '.kind == "live"' out
run 1 missing.passtime
says "No such file"
run 2 vkcube
says "passtime frame -- vkcube"
run 2 bin/game --level 2
says "passtime frame -- bin/game"
run 2 game.gfxr
says "passtime frame --capture game.gfxr"
run 2 frme
says "'frme' is not a command or a file"
run 2 frame -d ada@lab --sample
says "write ssh:ada@lab"

# ---- Captures ----
needs_program gfxrecon-replay
profile kept --frame 2 --sample -- "${small[@]}"
kept=$(capture_of kept)
cp "$kept" home/x.gfxr
spares home/x.gfxr "the capture" frame --capture=~/x.gfxr -o home/x.gfxr --force
spares "$kept" "the capture" frame --capture "${kept##*/}" -o "$kept" --force
spares "$kept" "the profile's capture" export kept.passtime --to png -o "$kept" --force
