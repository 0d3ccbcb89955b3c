"""C++, built with g++."""

from mljudge.languages import c
from mljudge.languages.language import ABORTED

DIALECT = c.DIALECT._replace(
    program="""\
#include <cmath>
#include <cstdio>
#include <vector>

$words$comment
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
    types=("double", "int", "std::string"),
    length="(int)$name.size()",
    printed=("$entry", "(double)$entry", "$entry.c_str()"),
    words="""\
#include <iostream>
#include <string>

static std::string next_word() {
    std::string word;
    std::cin >> word;
    return word;
}

""",
    array="const std::vector<$type> &$name",
    output="std::vector<$type> &$name",
    read_array="std::vector<$type> $name($count);\nfor (auto &entry : $name) entry = $parse;",
    read_rest="std::vector<$type> $name;\n"
    'while (std::scanf(" ") >= 0 && !std::feof(stdin)) $name.push_back($parse);\n'
    "int $size = $name.size();",
    allocate="std::vector<$type> $name($count);",
)


class Cpp(c.C):
    name = "cpp"
    title = "C++"
    extensions = (".cpp", ".cc", ".cxx", ".c++")
    compile = f"g++ -x c++ -std=gnu++20 {c.FLAGS}"
    install = "g++ 10 or later (Debian and Ubuntu: apt install g++)"
    doubler = "#include <iostream>\nint main(){ int n; std::cin >> n; std::cout << 2 * n; }"
    out_of_memory = ((ABORTED, b"instance of 'std::bad_alloc'"),)
    dialect = DIALECT
    print_lines = ('printf("%SPEC\\n", NAME);', 'for (double v : NAME) printf("%SPEC ", v);')


LANGUAGE = Cpp()
