"""The README's examples are real."""

import re
import sys
from operator import attrgetter
from pathlib import Path

import ttt
from processes import ROOT, SHIM, run, trace

README = (ROOT / "README.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)


def test_the_sample_trace_is_what_the_player_writes():
    (sample,) = blocks("text")
    run([*SHIM, "-ply", "3"], b"NOXA1\nXB1\n")
    assert re.sub(r"\[\d+\] ", "", sample) in "\n".join(trace())


def test_the_python_examples_run(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    lab, search = (run([sys.executable, "-c", example]) for example in blocks("python"))
    assert search == (0, "Result(move=4, value=-2, depth=4, nodes=167, line=(4, 2, 1, 6))\n", "")
    assert lab == (0, "X 8232\nX 880\n", "")


def test_the_shell_examples_run():
    for name in "ttt", "tests":
        Path(name).symlink_to(ROOT / name)
    session, _chess = blocks("console")
    command, output = session.removeprefix("$ ").split("\n", 1)
    assert run(["sh", "-c", command]) == (0, output, "")
    (match,) = (block for block in blocks("sh") if "referee" in block)
    status, report, errors = run(["sh", "-c", match])
    assert (status, report.count("moves: "), errors) == (0, 2, "")


def test_the_map_names_only_what_exists():
    table = README.split("## Where to look")[1].split("##")[0]
    names = re.findall(r"`((?!\w+\.py)[\w.]+)`", table)
    assert len(names) > 10
    assert "prune" in ttt.search.__kwdefaults__
    for name in set(names) - {"prune"}:
        assert callable(attrgetter(name)(ttt))


def test_the_public_names_are_exported():
    sefs = ["center", "endgame", "squeezeplay"]
    assert set(ttt.__all__) == {"Board", "Observer", "Result", "main", "search", *sefs}


def test_ci_runs_the_same_test_command():
    (command,) = (block.strip() for block in blocks("sh") if "pip install" in block)
    assert command in (ROOT / ".ci/run").read_text()
