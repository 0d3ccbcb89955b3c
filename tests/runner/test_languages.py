"""Sources as people save them, in every language, and the compile cache."""

import codecs
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from commands import judge
from mljudge.errors import JudgeError, UserError
from mljudge.languages import LANGUAGES, java, language_for
from mljudge.runner import CompileError, Program, Source, cache, read_source
from mljudge.runner.forkserver import syscalls
from runner.running import ROOMY, named, run, source

# Each recurses a million deep, and prints the depth and a Greek letter.
C = """#include <stdio.h>
int f(int n) { volatile int x = n; return n ? f(n - 1) + (x == n) : 0; }
int main() { printf("%d ε\\n", f(1000000)); }
"""
DEEP = {
    "python": "# coding: utf-8\nimport sys\nsys.setrecursionlimit(10**7)\n"
    "def f(n): return n and f(n - 1) + 1\nprint(f(10**6), 'ε')\n",
    "c": C,
    "cpp": C,
    "rust": "fn f(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(f(n - 1)) + 1 } }\n"
    'fn main() { println!("{} ε", f(1000000)); }\n',
    "java": "package a.b;\npublic class Any {\n"
    "static int f(int n) { return n > 0 ? f(n - 1) + 1 : 0; }\n"
    'public static void main(String[] a) { System.out.println(f(1000000) + " ε"); } }\n',
    "javascript": "const f = n => n && f(n - 1) + 1;\nconsole.log(f(1e6) + ' ε');\n",
}
DEEP["pypy"] = DEEP["python"].replace("f(10**6)", "10 * f(10**5)")  # Its frames are large.


@pytest.mark.parametrize("sandbox", [True, False])
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_file_saved_on_windows_runs_with_a_deep_stack(language, sandbox):
    code = codecs.BOM_UTF8 + DEEP[language].replace("\n", "\r\n").encode()
    name = f"-My file (1){LANGUAGES[language].extensions[0].upper()}"
    execution = run(code, name, language=language, sandbox=sandbox)
    assert (execution.stdout.decode(), execution.stderr) == ("1000000 ε\n", b"")
    assert (execution.exit_status, execution.exceeded) == (0, None)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_compile_error_shows_the_line_and_no_temporary_path(language, scratch):
    with pytest.raises(CompileError, match="not a program") as caught:
        run("this is ( not a program", named(language), language=language)
    assert str(scratch) not in str(caught.value)


@pytest.mark.parametrize("sandbox", [True, False])
@pytest.mark.parametrize("name", ["a.js", "a.mjs"])
def test_javascript_loses_no_output_when_it_exits(name, sandbox):
    code = "console.log('x'.repeat(1e6)); console.error('y'.repeat(1e6) + 'end'); process.exit(0)"
    execution = run(code, name, sandbox=sandbox)
    assert len(execution.stdout) == 10**6 + 1
    assert execution.stderr.endswith(b"end\n")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.c", "int main() {\n#ifndef ONLINE_JUDGE\nreturn 1;\n#endif\n}"),
        ("a.cpp", "int main() {\n#ifndef ONLINE_JUDGE\nreturn 1;\n#endif\n}"),
        (
            "a.java",
            "class A { public static void main(String[] a) {"
            ' System.getProperty("ONLINE_JUDGE").length(); } }',
        ),
        ("a.py", "import os; os.environ['ONLINE_JUDGE']"),
    ],
)
def test_programs_are_told_that_they_are_on_a_judge(name, code):
    assert run(code, name).exit_status == 0


@pytest.mark.parametrize("sandbox", [True, False])
@pytest.mark.parametrize(
    "complaint",
    ["a.c:1:1: fatal error: error writing: No space left on device", "cannot execute 'cc1'"],
)
def test_a_compiler_that_the_machine_fails_is_a_judge_error(
    complaint, sandbox, tmp_path, monkeypatch
):
    compiler = tmp_path / "bin/gcc"
    compiler.parent.mkdir()
    compiler.write_text(f'#!/bin/sh\necho "{complaint}"; exit 1')
    compiler.chmod(0o755)
    monkeypatch.setenv("PATH", str(compiler.parent))
    with pytest.raises(JudgeError, match="this machine"):
        run(C, "a.c", sandbox=sandbox)


@pytest.mark.parametrize("code", ["#error No space left on device", "int f() { return 0; }"])
def test_a_source_cannot_blame_the_machine(code):
    with pytest.raises(CompileError):
        run(code, "a.c")


@pytest.mark.slow
def test_java_may_start_a_hundred_threads():
    code = """class A { public static void main(String[] a) {
        var pool = java.util.concurrent.Executors.newFixedThreadPool(100);
        try { for (int i = 0; i < 100; i++) pool.submit(() -> 1); } finally { pool.shutdown(); }
    } }"""
    execution = run(code, "a.java")
    assert (execution.exit_status, execution.stderr) == (0, b"")


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_a_thread_has_the_usual_stack(name):
    code = """#include <pthread.h>
    void *f(void *p) {
        volatile char b[7 << 20];
        for (int i = sizeof b - 1; i >= 0; i -= 4096) b[i] = 1;
        return p;
    }
    int main() { pthread_t t; return pthread_create(&t, 0, f, 0) || pthread_join(t, 0); }"""
    assert run(code, name).exit_status == 0


def test_a_named_language_wins_over_the_extension(tmp_path):
    source("", "a.c")
    (tmp_path / "a.txt").write_text(C)
    with Program(read_source(str(tmp_path / "a.txt"), "c"), ROOMY) as program:
        assert program.run(b"").stdout.startswith(b"1000000")


def test_a_program_may_have_several_files():
    extra = (("lib/f.h", b"int f();"), ("lib/f.cc", b"int f() { return 7; }"))
    with Program(
        source('#include "lib/f.h"\nint main(){ return f(); }', "a.cpp", extra), ROOMY
    ) as p:
        assert p.run(b"").exit_status == 7


def test_a_file_cannot_be_laid_outside_the_programs_folder(scratch):
    with (
        Program(source("", extra=(("../../out", b""),)), ROOMY) as program,
        pytest.raises(UserError, match="leads out"),
    ):
        program.run(b"")
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("class A { static void main(String[] a) {} }", ("Main.java", "A")),
        ("// public class No\npublic final class Yes { void main() {} }", ("Yes.java", "Yes")),
        (
            "class B { String s = \"public class C {\"; char c = '{'; } class D { void main() {} }",
            ("Main.java", "D"),
        ),
        ("class A { public class B {} void main() { f(A.class); } }", ("Main.java", "A")),
        (
            "class H { static void main(String[] a) {} } class Main { void main(String[] a) {} }",
            ("Main.java", "Main"),
        ),
        ("class H { void main() {} } class B { public void main() {} }", ("Main.java", "B")),
        ("class H { void main() {} } class Solution { void main() {} }", ("Main.java", "Solution")),
        ('public @SuppressWarnings({"a"}) class Sol { void main() {} }', ("Sol.java", "Sol")),
        (
            "public class A { void main(int x) {} } class B { void main(final String... a) {} }",
            ("A.java", "B"),
        ),
        ("public class A { static class B { void main() {} } }", ("A.java", "A$B")),
        (
            "package p.q; class B { void main() {} } public class A { void main() {} }",
            ("A.java", "p.q.A"),
        ),
    ],
)
def test_java_class_names_are_found(code, expected):
    assert java.names(code.encode()) == expected


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (None, "No such file"),
        ("print(1)".encode("utf-16"), "UTF-16"),
        (b"#" * 2**21, "limit of 1 MiB"),
    ],
    ids=["missing", "UTF-16", "large"],
)
def test_an_unusable_source_is_refused_by_name(content, complaint, tmp_path):
    if content:
        (tmp_path / "a.py").write_bytes(content)
    with pytest.raises(UserError, match=rf"a\.py: .*{complaint}"):
        read_source(str(tmp_path / "a.py"))


def test_a_folder_and_an_unknown_language_are_refused(tmp_path):
    with pytest.raises(UserError, match="folder"):
        read_source(str(tmp_path))
    with pytest.raises(UserError, match="--language"):
        language_for("a.pas")
    with pytest.raises(UserError, match="unknown language"):
        language_for("a.py", "pascal")


def test_a_missing_compiler_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with (
        Program(Source("a.rs", b"", LANGUAGES["rust"]), ROOMY) as program,
        pytest.raises(UserError, match="install rustc"),
    ):
        program.run(b"")


def test_an_unchanged_source_is_not_compiled_again(tmp_path):
    def stored():
        return [entry.stat().st_ino for entry in tmp_path.glob("cache/mljudge/compiled/*")]

    with ThreadPoolExecutor(4) as pool:
        first = list(pool.map(lambda _: run(C, "a.c").stdout, range(4)))
    entries = stored()
    assert len(entries) == 2  # The other is the library that starts it.
    assert [run(C, "a.c").stdout] * 4 == first
    assert stored() == entries
    assert run(C.replace("1000000", "5"), "a.c").stdout.startswith(b"5 ")


def test_a_damaged_or_shared_cache_is_not_used(tmp_path):
    folder = tmp_path / "cache/mljudge/compiled"
    cache.store("a", {"program": b"code"})
    assert cache.load("a") == {"program": b"code"}
    folder.chmod(0o777)
    assert cache.load("a") is None
    folder.chmod(0o700)
    (entry,) = folder.iterdir()
    entry.write_bytes(entry.read_bytes().replace(b"code", b"evil"))
    assert cache.load("a") is None


def test_the_cache_drops_what_was_used_least_recently(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2500)
    for age, name in enumerate("ab"):
        cache.store(name, {"program": bytes(1000)})
        os.utime(tmp_path / "cache/mljudge/compiled" / cache._name(name), (age, age))
    cache.load("a")
    cache.store("c", {"program": bytes(1000)})
    assert [name for name in "abc" if cache.load(name)] == ["a", "c"]


@pytest.mark.parametrize(
    ("machine", "header"),
    [("x86_64", "x86_64-linux-gnu/asm/unistd_64.h"), ("aarch64", "asm-generic/unistd.h")],
)
def test_system_call_numbers_match_the_kernels_headers(machine, header):
    path = Path("/usr/include", header)
    if not path.exists():
        pytest.skip("the kernel's headers are not installed")
    known = dict(re.findall(r"#define __NR(?:3264)?_(\w+)\s+(\d+)", path.read_text()))
    known.setdefault("newfstatat", known.get("fstatat"))
    tables = syscalls._HARMLESS + syscalls._GUARDED_BY_LANDLOCK + syscalls._CHECKED
    ours = syscalls.numbers(tables, syscalls.MACHINES[machine][0])
    assert ours == {name: int(known[name]) for name in ours}


def test_doctor_tries_the_sandbox_and_says_what_to_install(tmp_path):
    done = judge("doctor", env={**os.environ, "PATH": str(tmp_path)})
    assert done.returncode == 0, done.stdout
    assert re.search(r"using the network +ok +refused by seccomp", done.stdout)
    assert re.search(r"Rust +missing +install rustc", done.stdout)
    assert re.search(r"pandoc +missing +install pandoc", done.stdout)
