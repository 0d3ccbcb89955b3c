"""Java, with any name for the main class."""

import codecs
import os
import re
from itertools import pairwise

from mljudge.languages.dialect import Dialect
from mljudge.languages.language import Files, Language

_JVM = "-XX:+UseSerialGC -XX:-UsePerfData -Xshare:auto -Dfile.encoding=UTF-8"
_JAVAC_JVM = " ".join(f"-J{flag}" for flag in f"{_JVM} -XX:TieredStopAtLevel=1 -Xmx1g".split())
_NOT_CODE = (
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])*\'?'
)
_TYPES = ("class", "interface", "enum", "record")

DIALECT = Dialect(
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
    types=("double", "int", "String"),
    parsers=(
        "Double.parseDouble(stream.nextToken())",
        "Integer.parseInt(stream.nextToken())",
        "stream.nextToken()",
    ),
    read_array="$type[] $name = new $type[$count];\n"
    "for (int at = 0; at < $name.length; at++) $name[at] = $parse;",
    read_rest="int $size = stream.countTokens();\n$type[] $name = new $type[$size];\n"
    "for (int at = 0; at < $size; at++) $name[at] = $parse;",
    allocate="$type[] $name = new $type[$count];",
    show="for (int at = 0; at < $count; at++)\n"
    "    sink.append($format).append((at + 1) % $row == 0 ? '\\n' : ' ');",
    show_one='sink.append($format).append("$gap");',
    fixed_format='String.format(Locale.ROOT, "%.${decimals}f", $name[$at])',
    length="$name.length()",
    divide="Math.floorDiv($a, $b)",
)


class Java(Language):
    name = editor_mode = "java"
    title = "Java"
    extensions = (".java",)
    compile = f"javac {_JAVAC_JVM} -encoding UTF-8 -proc:none -cp . -d . {{sources}}"
    run = (
        f"java {_JVM} -DONLINE_JUDGE=true -Xmx{{mib}}m -Xmn16m -Xss128m -XX:+ExitOnOutOfMemoryError"
        " -XX:+DisplayVMOutputToStderr -Xlog:disable -cp {folder} {main}"
    )
    install = "a JDK, 11 or later (Debian and Ubuntu: apt install default-jdk-headless)"
    doubler = (
        "public class Doubler { public static void main(String[] args) {"
        " System.out.print(2 * new java.util.Scanner(System.in).nextInt()); } }"
    )
    runtime_mib, virtual_machine = 96, True
    out_of_memory = (
        (3, b"Terminating due to java.lang.OutOfMemoryError"),
        (1, b"\n\tat java.base/java.nio.Bits.reserveMemory("),  # A direct buffer.
    )
    dialect = DIALECT
    missing_library = rb"package ((?!java\.)\w+\.[\w.]+) does not exist"
    print_lines = (
        'System.out.printf(java.util.Locale.ROOT, "%SPEC%n", NAME);',
        'for (double v : NAME) System.out.printf(java.util.Locale.ROOT, "%SPEC ", v);',
    )

    def lay_out(self, name: str, code: bytes, others: Files) -> tuple[str, str, Files]:
        name, main = names(code, os.path.splitext(name)[0])
        files = others | {name: code}
        return (
            name,
            main,
            {path: data.removeprefix(codecs.BOM_UTF8) for path, data in files.items()},
        )

    def runtime_paths(self, home: str) -> list[str]:
        # Distributions keep the JDK's settings in /etc, and link to them.
        settings = [f"/etc/{name}" for name in os.listdir("/etc") if name.startswith("java")]
        settings += [f"{home}/conf", f"{home}/release", "/etc/crypto-policies"]
        return super().runtime_paths(home) + settings


def names(code: bytes, saved_as: str = "") -> tuple[str, str]:
    """Return the name that the file must have, and the class whose `main` starts the program."""
    text = re.sub(_NOT_CODE, " ", code.decode(errors="replace"), flags=re.DOTALL)
    words = re.findall(r"[\w$.]+|[{};()]", text)
    package, public, declared, is_public, parentheses = "", "", "", False, 0
    nesting: list[str] = []  # The type that each open brace belongs to, or "".
    mains: list[tuple[bool, bool, str]] = []  # Takes the command line, is public, and its class.
    for at, (word, following) in enumerate(pairwise(words)):
        parentheses += (word == "(") - (word == ")")
        if parentheses:  # Braces here are an annotation's or an argument's.
            continue
        if word == "{":
            nesting.append(declared)
            declared, is_public = "", False
        elif word == "}":
            del nesting[-1:]
        elif word == ";":
            declared = ""
        elif word in _TYPES and following.replace("$", "_").isidentifier():
            declared = following
            if is_public and not nesting:
                public = public or declared
        elif word == "package" and not nesting:
            package = following + "."
        elif word == "public":
            is_public = not nesting
        elif words[at : at + 3] == ["void", "main", "("] and len(nesting) < 10:
            parameters = " ".join(words[at + 3 : at + 7]).partition(")")[0]
            is_open = "public" in words[at - 2 : at]
            mains.append(("String" in parameters, is_open, "$".join(nesting)))

    def claim(main: tuple[bool, bool, str]) -> tuple[bool, ...]:
        usual, is_open, name = main
        named = (name == one for one in (public, "Main", saved_as, "Solution"))
        return usual, *named, is_open, "$" not in name

    main = max(mains, key=claim)[-1] if mains else public
    return f"{(public or 'Main')[:200]}.java", package + (main or "Main")


LANGUAGE = Java()
