#!/usr/bin/env bash
# Repeats the study in docs/search-vs-sat.md: prints its tables and draws its plots.
# It needs jq and a C++ compiler, works in target/study, and resumes if it is run again.
# TEMPTER names a binary that is already built.
set -euo pipefail
cd "$(dirname "$0")/.."
plots=$PWD/docs/plots
tables=$PWD/benches/study.jq
if [[ -z ${TEMPTER:-} ]]; then
    cargo build --release --features cadical
    TEMPTER=$PWD/target/release/tempter
fi
mkdir -p target/study "$plots"
cd target/study

# suite FILE COUNT NO SIZES FAMILY...: at each size, COUNT mazes at their longest T and COUNT at
# the T that `--steps NO` picks.
suite() {
    local file=$1 count=$2 no=$3 sizes=$4 size steps
    shift 4
    [[ -e $file ]] && return
    for size in $sizes; do
        for steps in longest "$no"; do
            "$TEMPTER" gen "$@" --size "$size" --steps "$steps" --count "$count" --seed 1 | sed '$d'
        done
    done > partial
    mv partial "$file"
}

# bench RESULTS ARGUMENTS...: a run counts if it answers within 1 s of CPU time, so one that a busy
# machine cut off before that is done again with twice the wall time. Its later row replaces it.
bench() {
    local results=$1 starved suite case backend milliseconds
    shift
    "$TEMPTER" bench --out "$results" --timeout 1600ms "$@" > /dev/null
    while starved=$(jq -rs --arg table starved -f "$tables" "$results") && [[ $starved ]]; do
        while read -r suite case backend milliseconds; do
            "$TEMPTER" bench --out "$results" --timeout "$((2 * milliseconds))ms" \
                "$suite" --shard "$case/1000000" --backend "$backend" > /dev/null
        done <<< "$starved"
    done
}

# show TABLE RESULTS...
show() {
    local table=$1
    shift
    echo
    jq -rs --arg table "$table" -f "$tables" "$@"
}

# plot RESULTS NAME=FILE...
plot() {
    local results=$1 pair
    shift
    "$TEMPTER" report "$results" --cpu-limit 1s --svg svg --html "${results%.jsonl}.html" > /dev/null
    for pair; do cp "svg/${pair%=*}.svg" "$plots/${pair#*=}.svg"; done
}

suite open 3 above "6 10 16 24 32" random --walls 0.1
suite dense 3 above "10 16 24 40 64" random --walls 0.35
suite braided 3 hole "9 15 21 31" braided
suite pillars 3 hole "7 11 15 21" pillars
suite rings 3 hole "7x20 7x40 7x80 7x160" rings
families=(open dense braided pillars rings)
suite small 4 above "6 7 8 9" random --walls 0.15
suite open-20 8 above 20 random --walls 0.1
suite dense-24 8 above 24 random --walls 0.35
suite braided-19 8 hole 19 braided
"$TEMPTER" gen judge --count 200 --seed 1 > judge
"$TEMPTER" gen judge-worst --count 30 --seed 1 > judge-worst

bench main.jsonl "${families[@]}" -b{classic,dfs} -bsat:encoding={time,edge,lazy} -b{dp,auto}
bench judge.jsonl judge judge-worst -b{classic,dfs} -bsat:encoding={time,edge,lazy}
bench amo.jsonl small -bsat:amo={pairwise,ladder,commander,bimander,bitwise,product} \
    -bsat:prune=off -bsat:engine=cadical
bench cadical.jsonl "${families[@]}" -bsat:encoding={edge,lazy},engine=cadical
bench alone.jsonl judge judge-worst \
    -bdfs:prune={none,parity,distance,reach,dead-ends,colour,order,blocks,matching,memory,all}
bench without.jsonl open-20 dense-24 braided-19 -bdfs \
    -bdfs:prune=no-{distance,reach,dead-ends,colour,order,blocks,matching,memory}

show sizes main.jsonl
show totals main.jsonl cadical.jsonl
show duels main.jsonl cadical.jsonl
show formulas judge.jsonl
show formulas amo.jsonl
show nodes alone.jsonl
show families without.jsonl

plot main.jsonl cactus=cactus size-dense=size-dense scatter-dfs-vs-sat-encoding-edge=dfs-vs-edge
cat main.jsonl cadical.jsonl | grep encoding=edge > engines.jsonl
plot engines.jsonl scatter-sat-encoding-edge-vs-sat-encoding-edge-engine-cadical=engines
