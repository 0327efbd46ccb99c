"""Set-up for every test_*.py. The other files here are of two kinds.

Commands: referee.py, chess_example.py and bench.py.
Helpers: solver.py (the oracle), positions.py, processes.py and pythons.py.
"""

import os
import sys
from pathlib import Path

import pytest

pytest.register_assert_rewrite("positions", "processes")
# `tox -e chess` names these itself. collect_ignore_glob would read our own path as a pattern too.
collect_ignore = list(Path(__file__).parent.glob("test_chess*.py"))


@pytest.fixture(autouse=True)
def _clean_room(tmp_path, monkeypatch):
    """Give each test an empty folder, this Python as python3, and no help with flushing."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def pytest_terminal_summary(terminalreporter):
    if "pythons" in sys.modules:
        terminalreporter.line("Python versions found: " + ", ".join(sys.modules["pythons"].PYTHONS))
