"""Rust, built with rustc and no crates."""

import sys

from mljudge.languages.dialect import Dialect
from mljudge.languages.language import ABORTED, NATIVE, Language

_EXE = ".exe" if sys.platform == "win32" else ""
_STACK = " -Clink-arg=-Wl,-stack_size,0x10000000" if sys.platform == "darwin" else ""

DIALECT = Dialect(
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
    let mut stream = all_text.split_whitespace();
    let mut sink = std::io::BufWriter::new(std::io::stdout().lock());
$body
}
""",
    types=("f64", "i64", "String"),
    parsers=("stream.next().unwrap().parse::<$type>().unwrap()",) * 3,
    scalar="$name: $type",
    array="$name: &[$type]",
    output="$name: &mut [$type]",
    read_scalar="let $name = $parse;",
    read_array="let $name: Vec<$type> = (0..$count).map(|_| $parse).collect();",
    read_rest="let $name: Vec<$type> = stream.map(|got| got.parse().unwrap()).collect();\n"
    "let $size = $name.len() as i64;",
    allocate="let mut $name = vec![$type::default(); ($count) as usize];",
    call_open="let filled = solve($arguments);",
    show="for at in 0..$count {\n"
    "    let gap = if (at + 1) % $row == 0 { '\\n' } else { ' ' };\n"
    '    write!(sink, "$format{}", $value, gap).unwrap();\n}',
    show_one='write!(sink, "$format$gap", $value).unwrap();',
    result=("", " -> i64"),
    exact_format="{:?}",
    fixed_format="{:.$decimals}",
    text_format="{}",
    length="($name.chars().count() as i64)",
    entry="$name[($at) as usize]",
    tally="let mut $name: i64 = $first;\nfor at in 0..$count {\n    $name = $step;\n}",
    pass_array="&$name",
    pass_word="$name.clone()",
    pass_output="&mut $name",
    divide="i64::div_euclid($a, $b)",
    extreme="i64::$function($a, $b)",
    choose="(if $test { $a } else { $b })",
)


class Rust(Language):
    name = editor_mode = "rust"
    title = "Rust"
    extensions = (".rs",)
    compile = (
        "rustc --edition=2021 --crate-name=program -O -Cstrip=symbols -Ccodegen-units=1"
        f" --cfg ONLINE_JUDGE{_STACK} -o program{_EXE} {{file}}"
    )
    run = NATIVE
    install = "rustc (rustup, or on Debian and Ubuntu: apt install rustc)"
    doubler = (
        "fn main(){ let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();"
        ' print!("{}", 2 * s.trim().parse::<i32>().unwrap()); }'
    )
    out_of_memory = ((ABORTED, b"memory allocation of "),)
    ask_where, in_home = ("--print", "sysroot"), f"bin/rustc{_EXE}"
    dialect = DIALECT
    missing_library = (
        rb"(?:unresolved import|undeclared crate or module|find crate for) `(?!std)(\w+)"
    )
    print_lines = ('println!("{:SPEC}", NAME);', 'for v in &NAME { print!("{:SPEC} ", v); }')

    def number_format(self, spec: str) -> str:
        return spec.replace("f", "").replace("g", "e")


LANGUAGE = Rust()
