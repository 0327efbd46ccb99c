"""The README's examples are real."""

import re
import sys

from processes import ROOT, SHIM, run, trace


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)


def test_the_sample_trace_is_what_the_player_writes():
    (sample,) = blocks("text")
    run([*SHIM, "-ply", "3"], b"NOXA1\nXB1\n")
    assert re.sub(r"\[\d+\] ", "", sample) in "\n".join(trace())


def test_the_python_examples_run(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    search, lab = (run([sys.executable, "-c", example]) for example in blocks("python"))
    assert search == (0, "4 -2 4 167 (4, 2, 1, 6)\n", "")
    assert lab == (0, "X 8232\nX 880\n", "")


def test_ci_runs_the_same_test_command():
    (command,) = (block.strip() for block in blocks("sh") if "tox" in block)
    assert command in (ROOT / ".ci/run").read_text()
