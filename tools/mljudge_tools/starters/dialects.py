"""How each language but Python spells the parts of a starter, as `string.Template` texts."""

from typing import NamedTuple


class Dialect(NamedTuple):
    """`types` and `parsers` are for a real, then an integer."""

    program: str
    types: tuple[str, str]
    parsers: tuple[str, str]
    scalar: str  # The three kinds of parameter.
    array: str
    output: str
    read_scalar: str
    read_array: str
    read_rest: str  # A vector that fills the rest of the input.
    allocate: str
    call: str
    call_open: str  # For a `solve` that returns its last output's length.
    show: str
    show_one: str
    result: tuple[str, str]  # What `solve` returns without, and with, such an output.
    exact_format: str
    fixed_format: str
    pass_array: str = "$name"
    pass_output: str = "$name"
    divide: str = "floor_div($a, $b)"
    divider: str = ""  # Its definition, included only when it is used.
    extreme: str = "$function($a, $b)"
    choose: str = "($test ? $a : $b)"


_C_DIVIDER = "static int floor_div(int a, int b) { return (int)floor((double)a / b); }\n\n"

C = Dialect(
    program="""\
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

$comment
$result solve($parameters) {
    // Fill in solve.$returns
}

${divider}static double next_number(void) {
    double value;
    return scanf("%lf", &value) == 1 ? value : NAN;
}

int main(void) {
$body
    return 0;
}
""",
    types=("double", "int"),
    parsers=("next_number()", "(int)next_number()"),
    scalar="$type $name",
    array="const $type *$name",
    output="$type *$name",
    read_scalar="$type $name = $parse;",
    read_array="$type *$name = calloc($count, sizeof *$name);\n"
    "for (int at = 0; at < $count; at++) $name[at] = $parse;",
    read_rest="$type *$name = calloc($most, sizeof *$name);\nint $size = 0;\n"
    "for (double got; $size < $most && !isnan(got = next_number());) $name[$size++] = got;",
    allocate="$type *$name = calloc($count, sizeof *$name);",
    call="solve($arguments);",
    call_open="int filled = solve($arguments);",
    show="for (int at = 0; at < $count; at++)\n"
    "    printf(\"$format%c\", (double)$name[at], (at + 1) % $row ? ' ' : '\\n');",
    show_one='printf("$format$gap", (double)$name[0]);',
    result=("void", "int"),
    exact_format="%.15g",
    fixed_format="%.${decimals}f",
    divider=_C_DIVIDER,
    extreme="(int)f$function($a, $b)",
)

CPP = C._replace(
    program="""\
#include <cmath>
#include <cstdio>
#include <vector>

$comment
$result solve($parameters) {
    // Fill in solve.$returns
}

${divider}static double next_number() {
    double value;
    return std::scanf("%lf", &value) == 1 ? value : NAN;
}

int main() {
$body
}
""",
    array="const std::vector<$type> &$name",
    output="std::vector<$type> &$name",
    read_array="std::vector<$type> $name($count);\nfor (auto &entry : $name) entry = $parse;",
    read_rest="std::vector<$type> $name;\n"
    "for (double got; !std::isnan(got = next_number());) $name.push_back(got);\n"
    "int $size = $name.size();",
    allocate="std::vector<$type> $name($count);",
)

RUST = Dialect(
    program="""\
#![allow(unused, non_snake_case)]
use std::io::{Read, Write};

$comment
fn solve($parameters)$result {
    // Fill in solve.$returns
}

fn main() {
    let mut all_text = String::new();
    std::io::stdin().read_to_string(&mut all_text).unwrap();
    let mut stream = all_text.split_whitespace().map(|word| word.parse::<f64>().unwrap());
    let mut sink = std::io::BufWriter::new(std::io::stdout().lock());
$body
}
""",
    types=("f64", "i64"),
    parsers=("stream.next().unwrap()", "stream.next().unwrap() as i64"),
    scalar="$name: $type",
    array="$name: &[$type]",
    output="$name: &mut [$type]",
    read_scalar="let $name = $parse;",
    read_array="let $name: Vec<$type> = (0..$count).map(|_| $parse).collect();",
    read_rest="let $name: Vec<$type> = stream.map(|got| got as $type).collect();\n"
    "let $size = $name.len() as i64;",
    allocate="let mut $name = vec![0 as $type; ($count) as usize];",
    call="solve($arguments);",
    call_open="let filled = solve($arguments);",
    show="for at in 0..$count {\n"
    "    let gap = if (at + 1) % $row == 0 { '\\n' } else { ' ' };\n"
    '    write!(sink, "$format{}", $name[at as usize], gap).unwrap();\n}',
    show_one='write!(sink, "$format$gap", $name[0]).unwrap();',
    result=("", " -> i64"),
    exact_format="{:?}",
    fixed_format="{:.$decimals}",
    pass_array="&$name",
    pass_output="&mut $name",
    divide="i64::div_euclid($a, $b)",
    extreme="i64::$function($a, $b)",
    choose="(if $test { $a } else { $b })",
)

JAVA = Dialect(
    program="""\
import java.util.*;

public class Main {
$comment
    static $result solve($parameters) {
        // Fill in solve.$returns
    }

    public static void main(String[] commandLine) throws java.io.IOException {
        var stream = new StringTokenizer(new String(System.in.readAllBytes()));
        var sink = new StringBuilder();
$body
        System.out.print(sink);
    }
}
""",
    types=("double", "int"),
    parsers=("Double.parseDouble(stream.nextToken())", "Integer.parseInt(stream.nextToken())"),
    scalar="$type $name",
    array="$type[] $name",
    output="$type[] $name",
    read_scalar="$type $name = $parse;",
    read_array="$type[] $name = new $type[$count];\n"
    "for (int at = 0; at < $name.length; at++) $name[at] = $parse;",
    read_rest="int $size = stream.countTokens();\n$type[] $name = new $type[$size];\n"
    "for (int at = 0; at < $size; at++) $name[at] = $parse;",
    allocate="$type[] $name = new $type[$count];",
    call="solve($arguments);",
    call_open="int filled = solve($arguments);",
    show="for (int at = 0; at < $count; at++)\n"
    "    sink.append($format).append((at + 1) % $row == 0 ? '\\n' : ' ');",
    show_one='sink.append($format).append("$gap");',
    result=("void", "int"),
    exact_format="$name[$at]",
    fixed_format='String.format(Locale.ROOT, "%.${decimals}f", $name[$at])',
    divide="Math.floorDiv($a, $b)",
    extreme="Math.$function($a, $b)",
)

JAVASCRIPT = Dialect(
    program="""\
$comment
function solve($parameters) {
    // Fill in solve.$returns
}

function main() {
    const stream = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).map(Number).reverse();
    let sink = "";
$body
    process.stdout.write(sink);
}

main();
""",
    types=("", ""),
    parsers=("stream.pop()", "stream.pop()"),
    scalar="$name",
    array="$name",
    output="$name",
    read_scalar="const $name = $parse;",
    read_array="const $name = Array.from({ length: $count }, () => $parse);",
    read_rest="const $name = stream.reverse();\nconst $size = $name.length;",
    allocate="const $name = new Array($count).fill(0);",
    call="solve($arguments);",
    call_open="const filled = solve($arguments);",
    show='for (let at = 0; at < $count; at++) sink += $format + ((at + 1) % $row ? " " : "\\n");',
    show_one='sink += $format + "$gap";',
    result=("", ""),
    exact_format="$name[$at]",
    fixed_format="$name[$at].toFixed($decimals)",
    divide="Math.floor(($a) / ($b))",
    extreme="Math.$function($a, $b)",
)

DIALECTS = {"c": C, "cpp": CPP, "rust": RUST, "java": JAVA, "javascript": JAVASCRIPT}
