"""Installing with pip. The build uses this environment's setuptools, so it needs no network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from processes import ROOT, run

# By name, as a reader's own files may lie beside ours.
BUILT_FROM = "pyproject.toml", "README.md", "ttt.py"
LEFT_OUT = "ttt", "student_code.py", "common.py", "tests/conftest.py", "tests/referee.py"


def pip(command, *arguments):
    options = ["--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", command, *options, *arguments], check=True)


def built_wheel(source):
    pip("wheel", "--wheel-dir", "wheels", source)
    (wheel,) = Path("wheels").iterdir()
    return wheel


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for arguments in ["init"], ["add", "."], ["commit", "--message", "Copy"]:
        subprocess.run([*git, *arguments], cwd=source, check=True, capture_output=True)
    # The working directory by another name, as pip misreads @, # and more in its real one.
    return f"git+file:///proc/{os.getpid()}/cwd/{source}"


@pytest.mark.parametrize("package", [built_wheel, git_url])
def test_pip_installs_the_command_and_the_one_module(package, monkeypatch):
    source, target = "./source", Path("target")
    Path(source, "tests").mkdir(parents=True)
    for name in BUILT_FROM + LEFT_OUT:
        shutil.copy(ROOT / name, Path(source, name))
    pip("install", "--target", target, package(source))

    (metadata,) = target.glob("ttt-*.dist-info/METADATA")
    assert "Requires-Dist" not in metadata.read_text()
    installed = {path.name for path in target.iterdir()} - {metadata.parent.name, "__pycache__"}
    assert installed == {"bin", "ttt.py"}

    monkeypatch.setenv("PYTHONPATH", str(target))
    assert run([target / "bin/ttt"]) == (0, "XB2\n", "")
    imported = run([sys.executable, "-c", "import ttt; print(ttt.__file__)"])[1]
    assert imported == f"{target.absolute()}/ttt.py\n"
