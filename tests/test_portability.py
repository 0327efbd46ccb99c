"""Old Pythons, other shells and awkward folders."""

import os
import shutil
from pathlib import Path

import pytest

from processes import ROOT, run
from pythons import PYTHONS

each_python = pytest.mark.parametrize("python", PYTHONS.values(), ids=PYTHONS)
OPENING = (0, "XB2\n", "")


@pytest.fixture
def shim():
    """The two files alone, in an awkward folder.

    The path is relative because pytest names the absolute one after the user, and a name such
    as o'brien would break the tests' quoting.
    """
    folder = Path("my d\N{LATIN SMALL LETTER E WITH ACUTE}p\N{DEGREE SIGN}t $HOME")
    folder.mkdir()
    shutil.copyfile(ROOT / "ttt.py", folder / "ttt.py")  # It needs no run bit.
    return Path(shutil.copy(ROOT / "ttt", folder))


@each_python
def test_each_python_referees_and_plays_a_match_in_the_c_locale(python, shim, monkeypatch):
    Path("python3").symlink_to(python)
    monkeypatch.setenv("PATH", os.curdir, prepend=os.pathsep)
    monkeypatch.setenv("LC_ALL", "C")
    players = [f"'{shim}' -tracetree", f"python3 '{shim}.py' -sef squeezeplay"]
    status, report, errors = run([python, ROOT / "tests/referee.py", *players])
    assert (status, errors) == (0, "")
    assert report.endswith("2 drawn\n")
    assert run([shim], b"\xef\xbb\xbf\xff\xc3\xa9\nnx\r\n") == (0, "E\nXB2\n", "")
    assert run([shim, "-sef", "\N{DEGREE SIGN}"])[:2] == (2, "")


@each_python
def test_each_python_runs_the_lab_and_a_200_ply_search(python, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("LC_ALL", "C")
    script = """
import common, student_code, ttt
for solve in student_code.minmax_tictactoe, student_code.abprun_tictactoe:
    common.variables.explored = 0
    print(common.legend(solve([0, 2, 1, 0, 0, 0, 0, 0, 0], 1)), common.variables.explored)

class Endless:
    moves = key = lambda self: (0,)
    play = lambda self, move: self
print(ttt.search(Endless(), lambda position: 0).depth)
"""
    assert run([python, "-B", "-W", "error", "-c", script]) == (0, "X 8232\nX 880\n200\n", "")


@pytest.mark.parametrize("shell", ["dash", "bash"])
def test_the_shim_runs_under_each_shell_by_any_path(shell, shim):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    assert run([shell, shim.absolute()]) == OPENING
    assert run([shell, shim]) == OPENING
    assert run([shell, "ttt"], cwd=shim.parent) == OPENING


def test_the_trace_goes_to_the_working_directory(shim):
    assert run([shim]) == OPENING
    assert Path("ttt_output.txt").exists()
    assert sorted(os.listdir(shim.parent)) == ["ttt", "ttt.py"]


def test_the_shim_runs_through_path(shim, monkeypatch):
    monkeypatch.setenv("PATH", str(shim.parent), prepend=os.pathsep)
    assert run(["sh", "-c", "ttt"]) == OPENING


def test_the_shim_runs_through_a_chain_of_relative_symlinks(shim):
    Path("bin").mkdir()
    Path("bin/player").symlink_to(os.path.relpath(shim, "bin"))
    Path("link").symlink_to("bin/player")
    assert run(["./link"]) == OPENING


def test_python_variables_and_stray_modules_do_not_reach_the_shim(shim, monkeypatch):
    for folder in shim.parent, Path():
        for name in "typing", "functools", "sitecustomize":
            (folder / f"{name}.py").write_text("raise SystemExit('stray')")
    for name, value in [
        ("PATH", "."),
        ("HOME", "/nowhere"),
        ("VERBOSE", "1"),
        ("INSPECT", "1"),
        ("IOENCODING", "utf-16"),
    ]:
        monkeypatch.setenv("PYTHON" + name, value)
    assert run([shim]) == OPENING


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs a clone")
def test_git_keeps_the_run_bit_and_lf_line_ends():
    _status, entry, _errors = run(["git", "ls-files", "--stage", "--eol", "ttt"], cwd=ROOT)
    if not entry:
        pytest.skip("needs a clone: git does not track ttt here, or refuses another user's files")
    assert entry.startswith("100755 ")
    assert "i/lf" in entry
    assert "eol=lf" in entry
