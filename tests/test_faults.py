"""A failing trace, a vanishing referee, Ctrl-C and bugs."""

import errno
import os
import signal
import subprocess
import sys

import pytest

from processes import (
    LAUNCHERS,
    ROOT,
    SHIM,
    TRACE,
    converse,
    redirected,
    run,
    trace,
    wait_until_asleep,
)
from referee import Player

each_launcher = pytest.mark.parametrize("command", LAUNCHERS.values(), ids=LAUNCHERS)
OBSTACLES = {
    "folder": (TRACE.mkdir, errno.EISDIR),
    "full disk": (lambda: TRACE.symlink_to("/dev/full"), errno.ENOSPC),
}


@each_launcher
@pytest.mark.parametrize(("obstruct", "cause"), OBSTACLES.values(), ids=OBSTACLES)
def test_without_a_trace_it_says_why_once_and_plays_on(command, obstruct, cause):
    obstruct()
    status, replies, errors = run([*command, "-tracetree"], b"NX\nOB1\nW\n")
    assert (status, replies) == (0, "XB2\nXA1\nA\n")
    assert errors.count("\n") == 1
    assert "ttt_output.txt" in errors
    assert os.strerror(cause) in errors


def test_a_trace_that_fails_mid_game_costs_one_warning():
    with Player(SHIM, stderr=subprocess.PIPE) as player:
        assert player.ask("NX") == "XB2"
        TRACE.unlink()
        TRACE.symlink_to("/dev/full")
        assert [player.ask("OB1"), player.ask("OC3")] == ["XA1", "XA3"]
        player.send("Q")
        assert player.process.wait(30) == 0
        assert player.process.stderr.read().count(b"\n") == 1


@each_launcher
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_a_warning_with_nowhere_to_go_is_dropped(command, redirection):
    TRACE.mkdir()
    assert run(redirected(command, redirection)) == (0, "XB2\n", "")
    assert run(redirected([*command, "-bogus"], redirection)) == (2, "", "")


@each_launcher
@pytest.mark.parametrize("redirection", ["<&-", ">&-", "<&- >&- 2>&-", "0>/dev/null"])
def test_a_stream_closed_from_the_start_ends_it_quietly(command, redirection):
    assert run(redirected(command, redirection)) == (0, "", "")
    reason = "the reply could not be delivered" if redirection == ">&-" else "end of input"
    assert trace()[-1] == f"exit: {reason}"


@each_launcher
@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_a_hang_up_mid_game_ends_it_quietly(command, stream):
    with Player(command, stderr=subprocess.PIPE) as player:
        assert player.ask("NX") == "XB2"
        getattr(player.process, stream).close()
        if stream == "stdout":
            player.send("OB1")
        assert player.process.wait(30) == 0
        assert player.process.stderr.read() == b""


@each_launcher
def test_ctrl_c_exits_130_without_a_traceback(command):
    def heed_ctrl_c():  # A test run in the background inherits an ignored SIGINT.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with Player(command, stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c) as player:
        assert player.ask("NX") == "XB2"
        wait_until_asleep(player.process)
        os.kill(player.process.pid, signal.SIGINT)
        assert player.process.wait(30) == 130
        assert player.process.stderr.read() == b""
    assert trace()[-1] == "exit: interrupted"


def test_a_bug_during_a_turn_is_traced_and_answered_with_e(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    sabotaged = """
import sys, ttt
search = ttt.search
ttt.search = lambda board, *a, **k: 1 / 0 if board.mine else search(board, *a, **k)
sys.exit(ttt.main())
"""
    converse("NX>XB2 OB1>E OC3>E NX>XB2", [sys.executable, "-c", sabotaged])
    assert "ZeroDivisionError: division by zero" in trace()
