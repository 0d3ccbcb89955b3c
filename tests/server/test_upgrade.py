"""A site that mljudge 0.1 wrote, and lost power with two submissions in its queue.

released/ holds its databases, and the tokens and exports that it gave out. It has four students,
one of them deactivated, a finished and a running contest, and its own `rmsnorm` and `sum`.
"""

import csv
import io
import json
import lzma
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from mljudge.errors import UserError
from mljudge.packages import catalog
from mljudge_tools.client import Client
from server.inside import PASSWORD
from server.outside import Session
from server.programs import RIGHT

RELEASED = Path(__file__).with_name("released")


def rows(text):
    return list(csv.reader(io.StringIO(text)))


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def test_a_released_site_opens_whole(database, processes, tmp_path, request):
    before = json.loads((RELEASED / f"{database}.json").read_text())
    options = ["--data", tmp_path / "data", "--workers", 1]
    if database == "sqlite":
        (tmp_path / "data").mkdir()
        for name, stored in ("site", "sqlite.db.xz"), ("queue", "queue.db.xz"):
            content = lzma.decompress((RELEASED / stored).read_bytes())
            (tmp_path / f"data/{name}.sqlite3").write_bytes(content)
    else:
        url = request.getfixturevalue("postgres").url
        with pytest.importorskip("psycopg").connect(url) as connection:
            connection.execute(lzma.decompress((RELEASED / "postgres.sql.xz").read_bytes()))
        options += ["--database", url]
    server = processes.serve(*options)
    clients = {name: Client(server.url, token) for name, token in before["tokens"].items()}

    for number in before["queued"]:
        assert clients["admin"].wait(clients["admin"].submission(number))["verdict"] == "AC"
    organiser = Session(server.url)
    *finished, running = before["exports"]
    for path in finished:
        old, new = rows(before["exports"][path]), rows(organiser.get(path))
        assert [row[: len(old[0])] for row in new if row[0]] == old
    standings = [(row[0], row[1], row[5]) for row in rows(organiser.get(running))[1:]]
    assert standings == [
        ("1", "student1", "200"),
        ("2", "student2", "100"),
        ("2", "student3", "100"),
    ]
    assert "ε" in organiser.get("/rounds/practice/mistakes/")
    listed = organiser.get("/admin/server/problem/", all="")
    assert all(f">{slug}<" in listed for slug in catalog.slugs() if slug != "rmsnorm")

    # The running contest keeps its rules: it is shown alone, and tells only verdicts.
    student = Session(server.url, "student2", PASSWORD)
    assert "Long Contest</h1>" in student.get("/") and "Student 3" in student.get("/scoreboard/")
    assert "shortcuts</dt><dd>Allowed" in student.get("/")
    assert "the mean of its row" in student.get("/problems/rmsnorm/")
    asked = Request(
        f"{server.url}/api/problems",
        headers={"Authorization": f"Bearer {before['tokens']['student2']}"},
    )
    with urlopen(asked) as answer:
        assert [problem["slug"] for problem in json.load(answer)] == ["layernorm", "rmsnorm"]
    sent = clients["student3"].submit(problem="layernorm", source=RIGHT, language="python")
    result = clients["student3"].wait(sent)
    assert (result["verdict"], result["round"], result["tests"]) == ("AC", "long-contest", [])
    for number in range(1, max(before["queued"])):
        assert "</html>" in organiser.get(f"/submissions/{number}/")
    with pytest.raises(UserError, match="token"):
        clients["student4"].submission(1)
