"""Run the real `judge` command."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
JUDGE = [sys.executable, "-m", "mljudge_tools"]
RIGHT = (ROOT / "examples/submission.py").read_text()
SAMPLE_VARIANCE = (ROOT / "examples/wrong.py").read_text()


def judge(*arguments, timeout=300, **options):
    command = [*JUDGE, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=timeout, **options)
    assert "mljudge_tools" not in done.stderr, done.stderr
    return done


def judge_json(*arguments):
    return json.loads(judge(*arguments, "--json").stdout)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))
