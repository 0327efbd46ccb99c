import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from processes import ROOT, SHIM, run, wait_until_asleep
from referee import Player, play_game

REFEREE = [sys.executable, ROOT / "tests/referee.py"]


def test_a_match_prints_each_game_and_the_score():
    Path("ttt").symlink_to(ROOT / "ttt")
    strong, weak = "./ttt", "./ttt -node 1"
    status, report, errors = run([*REFEREE, strong, weak])
    assert (status, errors) == (0, "")
    first, second, score = report.split("\n\n")
    assert first.splitlines() == [
        f"X: {strong}",
        f"O: {weak}",
        "moves: XB2 OA1 XB1 OC1 XB3",
        "  A B C",
        "1 O X O",
        "2 . X .",
        "3 . X .",
        "X wins",
    ]
    assert second.startswith(f"X: {weak}\nO: {strong}\n")
    assert second.endswith("O wins")
    assert score == f"score: 2 for {strong}, 0 for {weak}, 0 drawn\n"


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        ("read m; echo E", "sent E"),
        ("read m; echo OB2", "sent the illegal move 'OB2'"),
        ("read m; echo XA1", "sent the illegal move 'XA1'"),
        ("read m; echo OD4", "sent the illegal move 'OD4'"),
        ("read m; echo", "sent the illegal move ''"),
        ("exit 1", "died"),
        ("cat /dev/zero", "sent an endless line"),
        ("sleep 60", "was silent for 0.2 s"),
    ],
)
def test_a_faulty_player_forfeits(script, fault):
    timeout = 0.2 if "silent" in fault else 30
    with Player(SHIM) as x, Player(["sh", "-c", script], timeout) as o:
        game = play_game(x, o)
    assert (game.winner, game.result) == ("X", f"X wins by forfeit: O {fault}")


def test_a_missing_acknowledgement_is_reported_but_the_result_stands():
    script = "for move in XA3 XB3 XC3; do read m; echo $move; done"
    with Player(["sh", "-c", script]) as x, Player([*SHIM, "-node", "1"]) as o:
        assert play_game(x, o).result == "X wins (X did not acknowledge)"


@pytest.mark.parametrize("command", ["./missing", "", "'unclosed"])
def test_a_command_that_cannot_run_is_a_clear_error(command):
    status, report, errors = run([*REFEREE, shlex.quote(SHIM[0]), command])
    assert (status, report) == (2, "")
    assert "error: " in errors
    assert "Traceback" not in errors


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_has_gone_stops_it_quietly(unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    reader, writer = os.pipe()
    os.close(reader)
    command = [*REFEREE, *["sh -c 'echo $$ >&2; echo E; exec sleep 60'"] * 2, "--timeout", "0.5"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, timeout=30)
    os.close(writer)
    assert done.returncode == 0
    assert [was_running(int(pid)) for pid in done.stderr.split()] == [False, False]


def stopped_by(*signals, ignoring=None):
    """Signal a referee whose players hang; return its status and the players that outlive it."""

    def set_signals():  # A test run in the background inherits some as ignored.
        for number in signals:
            signal.signal(number, signal.SIG_IGN if number == ignoring else signal.SIG_DFL)

    hanging = "sh -c 'echo $$ >&2; exec sleep 60'"
    command = [*REFEREE, hanging, hanging]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=set_signals) as referee:
        players = [int(referee.stderr.readline()) for _ in "XO"]
        wait_until_asleep(referee)
        for number in signals:
            referee.send_signal(number)
        return referee.wait(30), [pid for pid in players if was_running(pid)]


def was_running(pid):
    try:
        os.kill(pid, signal.SIGKILL)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT", "SIGUSR1", "SIGALRM"])
def test_a_signal_that_ends_the_referee_stops_its_players(name):
    number = getattr(signal, name)
    assert stopped_by(number) == (128 + number, [])


def test_a_signal_just_as_a_player_starts_does_not_leave_it_running():
    script = """
import signal, sys, referee
start = referee.Player.__init__

def start_then_signal(player, *arguments, **options):
    start(player, *arguments, **options, stderr=referee.subprocess.DEVNULL)
    print(player.process.pid)
    signal.raise_signal(signal.SIGTERM)

referee.Player.__init__ = start_then_signal
sys.exit(referee.main())
"""
    status, pids, _ = run([sys.executable, "-c", script, *["sleep 60"] * 2], cwd=ROOT / "tests")
    running = [was_running(int(pid)) for pid in pids.split()]
    assert (status, running) == (128 + signal.SIGTERM, [False, False])


def test_a_second_signal_does_not_cut_the_clean_up_short():
    assert stopped_by(signal.SIGHUP, signal.SIGTERM, signal.SIGINT)[1] == []


def test_under_nohup_a_hang_up_is_still_ignored():
    signals = signal.SIGHUP, signal.SIGTERM
    assert stopped_by(*signals, ignoring=signal.SIGHUP) == (128 + signal.SIGTERM, [])


def test_players_start_with_no_signal_blocked():
    report = "import signal, sys; sys.exit(str(len(signal.pthread_sigmask(signal.SIG_BLOCK, []))))"
    player = shlex.join([sys.executable, "-c", report])
    assert run([*REFEREE, player, player])[2].replace("\n", "") == "0000"
