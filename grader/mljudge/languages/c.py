"""C, built with gcc."""

import os
import sys

from mljudge.languages.dialect import Dialect
from mljudge.languages.language import NATIVE, Files, Language

FLAGS = "-O2 -pipe -pthread -DONLINE_JUDGE -o program {sources} -lm" + {
    # Static programs start in half the time, but macOS has none. Elsewhere than on Linux the
    # stack's size is fixed by the linker.
    "darwin": " -Wl,-stack_size,0x10000000",
    "win32": " -static -s -Wl,--stack,0x10000000",
}.get(sys.platform, " -static -s")
if os.path.exists("/usr/bin/ld.gold"):  # It links them in less than half the time.
    FLAGS += " -fuse-ld=gold -fno-use-linker-plugin"

# Where the main stack is unlimited, glibc gives a thread 2 MiB instead of the usual 8.
_THREAD_STACKS = b"""#define _GNU_SOURCE 1
#include <pthread.h>
__attribute__((constructor(101))) static void set_thread_stacks(void) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 8 << 20);
    pthread_setattr_default_np(&attributes);
}
"""

_DIVIDER = "static int floor_div(int a, int b) { return (int)floor((double)a / b); }\n\n"

DIALECT = Dialect(
    program="""\
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

$words$comment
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
    types=("double", "int", "word"),
    parsers=("next_number()", "(int)next_number()", "next_word()"),
    array="const $type *$name",
    output="$type *$name",
    read_array="$type *$name = calloc($count, sizeof *$name);\n"
    "for (int at = 0; at < $count; at++) $name[at] = $parse;",
    read_rest="$type *$name = calloc($most, sizeof *$name);\nint $size = 0;\n"
    'while ($size < $most && scanf(" ") >= 0 && !feof(stdin)) $name[$size++] = $parse;',
    allocate="$type *$name = calloc($count, sizeof *$name);",
    show="for (int at = 0; at < $count; at++)\n"
    "    printf(\"$format%c\", $value, (at + 1) % $row ? ' ' : '\\n');",
    show_one='printf("$format$gap", $value);',
    exact_format="%.15g",
    fixed_format="%.${decimals}f",
    text_format="%s",
    length="(int)strlen($name)",
    printed=("$entry", "(double)$entry", "$entry"),
    words="""\
#include <string.h>

typedef const char *word;

static word next_word(void) {
    static char room[1 << 20];
    return scanf("%1048575s", room) == 1 ? strdup(room) : "";
}

""",
    divider=_DIVIDER,
    extreme="(int)f$function($a, $b)",
)


class C(Language):
    name = "c"
    title = "C"
    extensions: tuple[str, ...] = (".c",)
    compile = f"gcc -x c -std=gnu17 {FLAGS}"
    run = NATIVE
    install = "gcc (Debian and Ubuntu: apt install gcc)"
    doubler = '#include <stdio.h>\nint main(){ int n; if (scanf("%d", &n)) printf("%d", 2 * n); }'
    editor_mode = "c_cpp"
    dialect = DIALECT
    missing_library = rb"fatal error: ([\w./+-]+): No such file"
    print_lines = (
        'printf("%SPEC\\n", NAME);',
        'for (int i = 0; i < n; i++) printf("%SPEC ", NAME[i]);',
    )

    def lay_out(self, name: str, code: bytes, others: Files) -> tuple[str, str, Files]:
        files = others | {name: code}
        threaded = any(b"thread" in text or b"async" in text for text in files.values())
        if threaded and sys.platform == "linux":
            files[".thread_stacks" + self.extensions[0]] = _THREAD_STACKS
        return name, "", files


LANGUAGE = C()
