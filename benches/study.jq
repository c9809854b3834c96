# The tables of study.sh, as Markdown, from an array of rows. $table names the one to print.

def solved: map(select(.ending == "answered" and .cpu_seconds <= 1));
def count(verdict): solved | map(select(.verdict == verdict)) | length;
def mean(figure): map(figure) | add / length;
def two_figures: if . == 0 then 0 else
    (log10 | floor - 1) as $power | (. / pow(10; $power) | round) as $digits
    | if $power < 0 then $digits / pow(10; -$power) else $digits * pow(10; $power) end end;
def time: if . == null then "-" elif . < 1e-3 then "\(. * 1e6 | two_figures) µs"
    else "\(. * 1e3 | two_figures) ms" end;
def median: ((length - 1) / 2 | floor) as $middle | solved | map(.cpu_seconds) | sort[$middle] | time;
def par2: ((solved | map(.cpu_seconds) | add) + 2 * (length - (solved | length))) / length | time;

# The values of a key in order of first appearance, and the rows that have each of them.
def distinct(key): reduce (.[] | key) as $value ([]; if index([$value]) then . else . + [$value] end);
def each($values; key): $values[] as $value | map(select(key == $value));

def line: "| \(map(tostring) | join(" | ")) |";
def table(headings; lines): ([headings] | ., map("---") | line), (lines | line);
def code: "`\(.)`";

distinct(.backend) as $backends | distinct(.suite) as $suites
| def by_backend: each($backends; .backend);
  def by_suite: each($suites; .suite);
  def name: .[0].backend | code;
if $table == "sizes" then
    table("family", "size", ($backends[] | code);
        by_suite | group_by(.rows * .columns)[] | [.[0].suite, "\(.[0].rows)x\(.[0].columns)",
            (by_backend | "\(count("YES"))+\(count("NO")), \(median)" | rtrimstr(", -"))])
elif $table == "totals" then
    table("backend", "YES", "NO", "of", "PAR-2", "median", "mean clauses";
        by_backend | [name, count("YES"), count("NO"), length, par2, median,
            (mean(.clauses) | two_figures)])
elif $table == "nodes" then
    table("backend", ($suites[] | "nodes on \(code)", "mean time");
        by_backend | [name, (by_suite | (mean(.nodes) | two_figures), (mean(.cpu_seconds) | time))])
else
    table("backend", $suites[], "all", "PAR-2";
        by_backend | [name, (by_suite, . | solved | length), par2])
end
