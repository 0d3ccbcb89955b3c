"""JavaScript, run by Node.js."""

import os

from mljudge.languages.dialect import Dialect
from mljudge.languages.language import ABORTED, Files, Language

_PRELOAD = ".blocking.cjs"
# Node queues what a full pipe does not take, and `process.exit` drops the queue.
_BLOCKING_OUTPUT = b"for (const s of [process.stdout, process.stderr]) s._handle?.setBlocking(true)"

DIALECT = Dialect(
    program="""\
$comment
function solve($parameters) {
    // Fill in solve.$returns
}

function main() {
    const stream = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).reverse();
    let sink = "";
$body
    process.stdout.write(sink);
}

main();
""",
    types=("", "", ""),
    parsers=("Number(stream.pop())", "Number(stream.pop())", "stream.pop()"),
    scalar="$name",
    array="$name",
    output="$name",
    read_scalar="const $name = $parse;",
    read_array="const $name = Array.from({ length: $count }, () => $parse);",
    read_rest="const $size = stream.length;\n"
    "const $name = Array.from({ length: $size }, () => $parse);",
    allocate="const $name = new Array($count).fill(0);",
    call_open="const filled = solve($arguments);",
    show='for (let at = 0; at < $count; at++) sink += $format + ((at + 1) % $row ? " " : "\\n");',
    show_one='sink += $format + "$gap";',
    result=("", ""),
    fixed_format="$name[$at].toFixed($decimals)",
    length="$name.length",
    tally="let $name = $first;\nfor (let at = 0; at < $count; at++) $name = $step;",
    divide="Math.floor(($a) / ($b))",
)


class JavaScript(Language):
    name = editor_mode = "javascript"
    title = "JavaScript"
    extensions = (".js", ".mjs", ".cjs")
    compile = "node --check {file}"
    run = (
        "node --max-old-space-size={mib} --stack-size=120000 --v8-pool-size=1"
        f" --require {{folder}}/{_PRELOAD} {{file}}"
    )
    install = "Node.js (Debian and Ubuntu: apt install nodejs)"
    doubler = 'console.log(2 * require("fs").readFileSync(0, "utf8"))'
    runtime_mib, virtual_machine = 64, True
    out_of_memory = ((ABORTED, b"JavaScript heap out of memory"),)
    ask_where = ("-p", "process.execPath")
    dialect = DIALECT
    missing_library = rb"Cannot find (?:module|package) '([\w@/.-]+)'"
    print_lines = ("console.log(NAME.SPEC);", 'console.log(NAME.map((v) => v.SPEC).join(" "));')

    def lay_out(self, name: str, code: bytes, others: Files) -> tuple[str, str, Files]:
        stem, extension = os.path.splitext(name)
        if extension not in self.extensions:  # Node refuses any other.
            name = stem + (".mjs" if extension.lower() == ".mjs" else ".js")
        # Without a package.json, Node would take its settings from a folder further up.
        return name, "", {"package.json": b"{}", **others, _PRELOAD: _BLOCKING_OUTPUT, name: code}

    def runtime_paths(self, home: str) -> list[str]:
        return [*super().runtime_paths(home), f"{home}/share/nodejs"]

    def number_format(self, spec: str) -> str:
        return f"{'toFixed' if spec.endswith('f') else 'toPrecision'}({spec[1:-1]})"


LANGUAGE = JavaScript()
