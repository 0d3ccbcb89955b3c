"""Scoring and interactive packages need nothing of the site that others do not."""

from server.programs import SUM, sum_package

INTERACTOR = """import sys
print(open(sys.argv[1]).read().strip(), flush=True)
sys.exit(42 if sys.stdin.readline().split() == open(sys.argv[2]).read().split() else 43)
"""


def package(parent, files):
    folder = sum_package(parent)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_part_of_the_score_reaches_the_report_and_the_scoreboard(site, tmp_path):
    files = {
        "problem.yaml": "problem_format_version: 2025-09\ntype: scoring",
        "data/secret/large/test_group.yaml": "max_score: 63",
        "data/secret/small/test_group.yaml": "max_score: 37",
        "data/secret/small/1.in": "4 5\n",
        "data/secret/small/1.ans": "9\n",
    }
    folder = package(tmp_path, files)
    for path in folder.glob("data/secret/big.*"):
        path.rename(path.parent / "large" / path.name)
    site.add_problem(folder)
    learner, code = site.user(), SUM.replace(")\n", " % 100)")
    result = site.judged(learner, code, problem="sum")
    assert (result["verdict"], result["score"], result["max_score"]) == ("WA", 37, 100)
    assert "37/37 points" in learner.everything_about(result["id"])
    assert ">37<" in learner.text("/scoreboard/")
    assert site.judged(learner, code, problem="sum", kind="samples")["verdict"] == "AC"


def test_only_a_samples_conversation_is_shown(site, tmp_path):
    files = {"problem.yaml": "validation: custom interactive", "output_validators/a.py": INTERACTOR}
    site.add_problem(package(tmp_path, files))
    learner = site.user()

    def shown(code, **fields):
        result = site.judged(learner, code, problem="sum", **fields)
        return result["verdict"], learner.everything_about(result["id"])

    assert "1 2" not in learner.text("/problems/sum/")
    assert shown(SUM)[0] == "AC"
    for kind in "graded", "samples":
        verdict, page = shown("input(); print(8 * 9)", kind=kind)
        assert verdict == "WA" and "&lt; 1 2\n&gt; 72" in page
    verdict, page = shown("input(); print(3)")
    assert verdict == "WA" and "918273" not in page
    assert "4446" in shown(SUM, kind="input", input="4000 446")[1]
