# The tables of study.sh, as Markdown, from an array of rows. $table names the one to print.

def solved: map(select(.ending == "answered" and .cpu_seconds <= 1));
def count(verdict): solved | map(select(.verdict == verdict)) | length;
def mean(figure): map(figure) | add / length;
def two_figures: if . == 0 then 0 else
    (log10 | floor - 1) as $power | (. / pow(10; $power) | round) as $digits
    | if $power < 0 then $digits / pow(10; -$power) else $digits * pow(10; $power) end end;
def time: if . == null then "-" elif . < 1e-3 then "\(. * 1e6 | two_figures) µs"
    elif . < 1 then "\(. * 1e3 | two_figures) ms" else "\(two_figures) s" end;
def median: ((length - 1) / 2 | floor) as $middle | solved | map(.cpu_seconds) | sort[$middle] | time;
def par2: ((solved | map(.cpu_seconds) | add) + 2 * (length - (solved | length))) / length | time;

# The values of a key in order of first appearance, and the rows that have each of them.
def distinct(key): reduce (.[] | key) as $value ([]; if index([$value]) then . else . + [$value] end);
def each($values; key): $values[] as $value | map(select(key == $value));

def line: "| \(map(tostring) | join(" | ")) |";
def table(headings; lines): ([headings] | ., map("---") | line), (lines | line);
def duels: ["classic", "sat:encoding=time"], ("sat:encoding=\("time", "edge", "lazy")" | ["dfs", .]),
    ["dp", "sat:encoding=lazy"], ("sat:encoding=\("edge", "lazy")" | [., "\(.),engine=cadical"]);
def code: "`\(.)`";

# As in `report`, the last row of a backend and case counts.
[INDEX([.suite, .case, .backend])[]]
| distinct(.backend) as $backends | distinct(.suite) as $suites
| def by_backend: each($backends; .backend);
  def by_suite: each($suites; .suite);
  def name: .[0].backend | code;
if $table == "starved" then
    .[] | select(.ending == "timeout" and .cpu_seconds < 1)
    | "\(.suite) \(.case) \(.backend) \(.timeout_ms)"
elif $table == "sizes" then
    table("family", "size", ($backends[] | code);
        by_suite | group_by(.rows * .columns)[] | [.[0].suite, "\(.[0].rows)x\(.[0].columns)",
            (by_backend | if solved == . then map(.cpu_seconds) | max | time
                else "*\(count("YES"))+\(count("NO"))*" end)])
elif $table == "totals" then
    table("backend", "YES", "NO", "NO from the encoder", "PAR-2", "median";
        by_backend | [name, count("YES"), count("NO"),
            if .[0].backend | startswith("sat") then map(select(.clauses <= 2)) | count("NO")
            else "-" end, par2, median])
elif $table == "formulas" then
    table("backend", "YES", "NO", "PAR-2", "median", "mean clauses";
        by_backend | [name, count("YES"), count("NO"), par2, median,
            (mean(.clauses) | if . > 0 then two_figures else "-" end)])
elif $table == "duels" then
    (solved | group_by([.suite, .case]) | map(INDEX(.backend) | map_values(.cpu_seconds))) as $cases
    | table("A", "B", "only A solves", "only B", "both", "A is quicker", "median of B / A";
        duels | . as [$a, $b]
        | ($cases | map(select(.[$a] and .[$b]) | .[$b] / .[$a]) | sort) as $ratios
        | map(code) + map(. as $one | $cases | map(select(.[$one])) | length - ($ratios | length))
        + ($ratios | [length, (map(select(. > 1)) | length), (.[length / 2 | floor] | two_figures)]))
elif $table == "nodes" then
    table("backend", ($suites[] | "nodes on \(code)", "mean time");
        by_backend | [name, (by_suite | (mean(.nodes) | two_figures), (mean(.cpu_seconds) | time))])
else
    table("backend", $suites[], "all", "PAR-2";
        by_backend | [name, (by_suite, . | solved | length), par2])
end
