"""Finds one working interpreter of each version from 3.6 on, in pyenv or on PATH."""

import os
import re
import subprocess
from pathlib import Path


def _find():
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    folders = [*sorted(pyenv.glob("versions/*/bin")), *map(Path, os.get_exec_path())]
    found = {}
    for path in (path for folder in folders for path in folder.glob("python3.*")):
        match = re.fullmatch(r"python3\.(\d+)", path.name)
        if match and int(match[1]) >= 6 and int(match[1]) not in found:
            # A pyenv shim is on PATH even for a version that it refuses to run.
            probe = [path, "-c", "import sys; print(sys.executable)"]
            try:
                done = subprocess.run(probe, capture_output=True, text=True, check=True)
            except (OSError, subprocess.CalledProcessError):
                continue
            found[int(match[1])] = done.stdout.strip()
    return {f"3.{minor}": found[minor] for minor in sorted(found)}


PYTHONS = _find()
