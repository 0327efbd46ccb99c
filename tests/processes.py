"""Ways to run the real player, in the working directory that conftest.py sets."""

import re
import subprocess
import sys
import time
from pathlib import Path

from referee import Player

ROOT = Path(__file__).resolve().parent.parent
SHIM = [str(ROOT / "ttt")]
MODULE = [sys.executable, str(ROOT / "ttt.py")]
LAUNCHERS = {"shim": SHIM, "module": MODULE}
TRACE = Path("ttt_output.txt")
GAME_SECTIONS = re.compile(r"^# --- Board.*^_DEFAULT_SEF = .*?$", re.DOTALL | re.MULTILINE)


def run(command, received=b"NX\nQ\n", timeout=60, **options):
    """Return the exit status, stdout and stderr. The time limit is only to catch a hang."""
    done = subprocess.run(command, input=received, capture_output=True, timeout=timeout, **options)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def paste_game(sections):
    """Put another game's two sections into a ttt.py in the working directory."""
    Path("ttt.py").write_text(GAME_SECTIONS.sub(lambda _: sections, (ROOT / "ttt.py").read_text()))
    return [sys.executable, "ttt.py"]


def redirected(command, redirection):
    return ["sh", "-c", f'exec "$@" {redirection}', "sh", *command]


def converse(script, command=SHIM):
    """Check a script such as 'NX>XB2 A W>A' line by line, and that nothing else is said."""
    with Player(command) as player:
        for step in script.split():
            message, _, reply = step.partition(">")
            player.send(message)
            if reply:
                assert player.receive() == reply, step
        assert_quits_silently(player)


def assert_quits_silently(player):
    player.send("Q")
    assert player.process.wait(30) == 0
    assert player.unread + player.process.stdout.read() == b""


def wait_until(condition, failure):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, failure
        time.sleep(0.01)


def wait_until_asleep(process):
    """Call before a signal: Python holds one that lands just ahead of a wait until that ends."""
    status = Path(f"/proc/{process.pid}/status")
    wait_until(lambda: "State:\tS" in status.read_text(), "the process never waits")


def traces():
    """Return each process's lines, having checked that all are whole, marked and printable."""
    *lines, tail = TRACE.read_bytes().decode("ascii").split("\n")
    assert tail == ""
    by_process = {}
    for line in lines:
        match = re.fullmatch(r"\[(\d+)\] ([ -~]*)", line)
        assert match, line
        by_process.setdefault(int(match[1]), []).append(match[2])
    return by_process


def trace():
    (lines,) = traces().values()
    return lines
