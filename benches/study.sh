#!/usr/bin/env bash
# Runs parts of the study of docs/search-vs-sat.md, by default all. For each it writes PART.md, with
# the tables, and its plots into OUT. It needs jq, and `solvers` needs cadical and minisat.
#
#   benches/study.sh PATH-OF-TEMPTER [transition|growth|families|graphs|solvers|encodings|rules]...
#
#   LIMIT  the CPU time for one run (10s)      COUNT  the mazes for each point (50)
#   JOBS   the runs at a time (1)              OUT    where all goes (target/study)
#   FHCP   for `graphs`, a folder with the FHCP Challenge Set as .hcp or .col files
#
# The same command resumes, and fails if two runs disagree.
set -euo pipefail
tempter=$(realpath "${1:?usage: benches/study.sh PATH-OF-TEMPTER [PART]...}")
parts=("${@:2}")
((${#parts[@]})) || parts=(transition growth families ${FHCP:+graphs} solvers encodings rules)
limit=${LIMIT:-10s} count=${COUNT:-50} fhcp=${FHCP:+$(realpath "$FHCP")}
desk=${OUT:-$(dirname "$0")/../target/study}/$limit-$count
mkdir -p "$desk/plots"
cd "$desk"

# A backend's place in a list picks its marker.
strong=(dfs dp sat:encoding={lazy,edge})
every=("${strong[@]}" sat:implied={degree,count} sat:encoding=time
    sat:encoding=position,counter={lfsr,binary,crt} classic auto)

# draw SUITE GEN-ARGUMENT...: makes a suite, with COUNT mazes for each combination.
draw() {
    [[ -e $1 ]] && return
    "$tempter" gen "${@:2}" --count "$count" --seed 1 > partial
    mv partial "$1"
}

# measure ROWS BENCH-ARGUMENT...
measure() {
    echo "$1, at $SECONDS s" >&2
    "$tempter" bench "${@:2}" --out "$1.jsonl" --cpu-limit "$limit" --jobs "${JOBS:-1}" > /dev/null
}

# tables ROWS REPORT-ARGUMENT...: prints the tables of these rows, and draws their plots into svg/.
tables() {
    local labels=() spec name
    while read -r spec; do
        name=${spec#sat:encoding=}
        name=${name/sat:implied=/time+}
        name=${name/,exec=/ on }
        labels+=(--label "$spec" "$(sed 's/,counter=/-/; s/ [-{].*//' <<< "$name")")
    done < <(jq -r .backend "$1.jsonl" | sort -u)
    rm -rf svg
    "$tempter" report "$1.jsonl" "${labels[@]}" --markdown table.md --svg svg "${@:2}" > /dev/null
    printf '\n%s\n' "$(< table.md)"
}

# plot NAME FILE: keeps a plot of the last tables.
plot() {
    cp "svg/$1.svg" "plots/$2.svg"
    printf '\n![%s](plots/%s.svg)\n' "$2" "$2"
}

# Where does YES turn into NO, and is it hard there?
transition() {
    draw random-18 random --size 18 --walls 0.2 --steps 25%,50%,75%,90%,100%,above,115%
    measure transition random-18 "${strong[@]/#/-b}"
    tables transition --by share --quantiles
    plot by-share-yes transition-yes
    plot by-share-time transition-time
}

# How does time grow with size? The weaker backends stop at the size where they mostly time out.
growth() {
    local side backends
    for side in 6 8 10 13 16 20 25 32; do
        draw "random-side-$side" random --size "$side" --walls 0.2 --steps longest,above
        backends=("${every[@]}")
        ((side <= 10)) || backends=("${strong[@]}" sat:implied=degree auto)
        measure sides "random-side-$side" "${backends[@]/#/-b}"
    done
    jq -c '.suite = "random"' sides.jsonl > growth.jsonl
    tables growth --by size --quantiles
    plot by-size-yes-time growth-yes
    plot by-size-no-time growth-no
}

# On which families does SAT win?
families() {
    local family names=(lattice warehouse streets)
    for family in "${names[@]}"; do
        draw "$family" "$family" --size 19 --steps longest,above
    done
    measure families "${names[@]}" -b dfs -b dp -b sat:encoding=lazy
    tables families --quantiles --compare dfs lazy
    for family in "${names[@]}"; do plot "cactus-$family" "family-$family"; done
}

# And on Hamiltonian cycles?
graphs() {
    local files
    mapfile -t files < <(find "${fhcp:?set FHCP}" -name '*.hcp' -o -name '*.col' | sort)
    measure each-graph "${files[@]}" --tour --steps all-vertices "${strong[@]/#/-b}" -b auto
    jq -c '.suite = "FHCP"' each-graph.jsonl > graphs.jsonl
    tables graphs --quantiles
    plot cactus graphs
}

# Does the solver change the order of the encodings? `lazy` needs an embedded one.
solvers() {
    local encoding backends=(-b sat:encoding=lazy)
    for encoding in encoding={edge,position} implied=degree; do
        backends+=("-bsat:$encoding"{'',',exec=cadical',',exec=minisat {cnf} {result}'})
    done
    if "$tempter" -b sat:engine=cadical <<< '1 2 1 SD' &> /dev/null; then
        backends+=(-b sat:encoding=lazy,engine=cadical)
    fi
    draw lattice-13 lattice --size 13 --steps longest,above
    measure solvers lattice-13 "${backends[@]}"
    tables solvers --quantiles
    plot cactus solvers
}

# Every encoding, at sizes that all of them can take.
encodings() {
    count=$((6 * count)) draw judge judge
    draw open-7 random --size 7 --walls 0.15 --steps longest,above
    draw braided-13 braided --size 13 --steps longest,hole
    measure encodings judge open-7 braided-13 "${every[@]/#/-b}"
    tables encodings
    plot cactus encodings
}

# What is each pruning rule worth?
rules() {
    local suite names=(distance reach dead-ends colour order blocks matching memory)
    draw rule-alone judge-worst --steps longest,above
    draw rule-left-out random --size 11 --walls 0.25 --steps longest,above
    measure rule-alone rule-alone -bdfs:prune={none,all} "${names[@]/#/-bdfs:prune=}"
    measure rule-left-out rule-left-out -b dfs "${names[@]/#/-bdfs:prune=no-}"
    for suite in rule-alone rule-left-out; do
        printf '\n**%s**\n\n| backend | solved | mean nodes | mean time, µs |\n' "$suite"
        echo '| --- | ---: | ---: | ---: |'
        jq -rs 'def mean(f): map(f) | add / length;
            group_by([.backend, .case]) | map(last) | group_by(.backend) | sort_by(mean(.nodes))[]
            | "| `\(.[0].backend)` | \(map(select(.ending == "answered")) | length) of \(length) "
            + "| \(mean(.nodes) | round) | \(mean(.cpu_seconds) * 1e7 | round / 10) |"' "$suite.jsonl"
    done
}

for part in "${parts[@]}"; do
    case $part in
        transition | growth | families | graphs | solvers | encodings | rules) "$part" > "$part.md" ;;
        *) echo "there is no part $part" >&2; exit 2 ;;
    esac
done
echo "done, at $SECONDS s; see $PWD" >&2
