import os
import re
import signal
import sys
import time
from calendar import timegm
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from unittest import mock

import pytest

import solver
import ttt
from positions import WINS, search
from processes import ROOT, SHIM, TRACE, converse, run, trace, traces, wait_until
from referee import Player, play_game

NODE_ROW = re.compile(r"  (\| )*[XO][ABC][123] ")
TREE_DEPTH_AND_SCORE = re.compile(r"(?s)(.*?)  depth .*? expected line\n +(\d+) +\d+ +(\S+)")


def test_a_turn_shows_options_messages_passes_the_stop_and_the_boards():
    converse("NOXC1>OB2", [*SHIM, "-ply", "2", "-search", "minimax"])
    assert trace()[1:] == [
        "options: -ply 2 -node 0 -sef center -search minimax",
        "received NOXC1",
        "new game: we are O; a win scores +100",
        "     A B C",
        "  1  . . .",
        "  2  . . .",
        "  3  . . .",
        "     A B C",
        "  1  . . X",
        "  2  . . .",
        "  3  . . .",
        "  depth   nodes  score  expected line",
        "      1       8     +1  B2",
        "      2      64     -1  B2 A1",
        "  stopped: ply limit; nodes: 72; chose B2",
        "     A B C",
        "  1  . . X",
        "  2  . O .",
        "  3  . . .",
        "sent OB2",
        "received Q",
        "exit: told to quit",
    ]


@pytest.mark.parametrize(
    ("flags", "messages", "expected"),
    [
        ("", "NX", "stopped: whole tree seen"),
        ("", "NX OB1", "stopped: win proved"),
        ("-ply 2", "NOXA1 XC3 XA3", "stopped: loss proved"),
        ("-sef endgame", "NX OB1", "stopped: win proved; nodes: 200; chose A1\n"),
        ("-sef endgame -ply 2", "NOXA1 XC3 XA3", "stopped: loss proved"),
        ("-sef endgame -ply 2", "NOXA1 XC3 XA3", "chose A2, to resist"),
        ("-node 12", "NX", "stopped: node limit"),
        ("-node 12", "NX", "(best so far: pass unfinished)"),
        ("-node 12", "NOXA3 XB3", "chose C3, as A1 is proved lost"),
        ("", "NX OB1 OC3 OA2", "game over: X wins"),
        ("", "NOXA1 XB1 XA2", "game over: O wins"),
        ("-sef endgame", "NOXA1 XB1 XA2", "game over: O wins"),
        ("-node 1", "NOXA3 XB3 XC3", "game over: X wins"),
        ("-node 1", "NX OA3 OB3 OC3", "game over: O wins"),
        ("-node 1", "NOXB1 XA1 XA3 XC2 XB3", "game over: a draw"),
        ("", "NX NX", "game over: abandoned"),
        ("", "NX E", "game over: the opponent forfeits"),
        ("", "NX W", "referee's verdict: we won"),
        ("", "NX L", "referee's verdict: we lost"),
        ("", "NX D", "referee's verdict: a draw"),
        ("", "NX T", "referee's verdict: a draw"),
        ("-sef endgame", "NX", "new game: we are X; a win scores +1\n"),
        ("", "NX OB2", "error: neither a command nor a legal move\nlegal moves: OA1 OC1 OA3 "),
        ("", "NX XA1", "error: neither a command nor a legal move\nlegal moves: OA1 "),
        ("", "hello", "error: not a command, and no game is on"),
        ("", "NOXA1 B1", "legal moves: XC1 XA3 XC3 XB1 XA2 XC2 XB3\ngame over: we forfeit"),
        ("", "XA1", "error: not a command, and no game is on\nsent E"),
        pytest.param(
            "", "NX " + "?" * 1025, "error: over 1024 bytes long\nlegal moves:", id="long"
        ),
    ],
)
def test_it_says_why(flags, messages, expected):
    run([*SHIM, *flags.split()], messages.replace(" ", "\n").encode())
    assert expected in "\n".join(trace())


def test_it_is_on_disk_before_the_first_message_and_after_one_that_has_no_reply():
    with Player(SHIM) as player:
        wait_until(lambda: TRACE.exists() and TRACE.read_text(), "the trace never starts")
        started, options = trace()
        assert started.startswith("started ")
        assert options == "options: -ply 0 -node 0 -sef center -search alphabeta"
        player.send("A")
        wait_until(lambda: "received A" in TRACE.read_text(), "the message is never traced")


def test_the_started_line_reads_back_as_the_local_time_of_the_start(monkeypatch):
    before = int(time.time())
    # Pick a zone where it is now 22:40:45. The fields differ from one another, from any month
    # and from 0, so a wrong or fixed hour, minute or second cannot pass by chance.
    behind_utc = (before - ((22 * 60 + 40) * 60 + 45)) % (24 * 60 * 60)
    monkeypatch.setenv("TZ", time.strftime("LOCAL+%H:%M:%S", time.gmtime(behind_utc)))
    run(SHIM)
    shown = time.strptime(trace()[0], "started %Y-%m-%d %H:%M:%S")
    assert before <= timegm(shown) + behind_utc <= time.time()


def test_a_turn_is_on_disk_when_its_reply_arrives():
    with Player(SHIM) as player:
        assert player.ask("NX") == "XB2"
        assert traces()[player.process.pid][-1] == "sent XB2"


@pytest.mark.parametrize(
    ("messages", "bottom_row"), [("NX", ". . ."), ("NOXA3", "X . ."), ("NX OC3", ". . O")]
)
def test_a_kill_during_the_search_leaves_the_message_and_the_board(
    messages, bottom_row, monkeypatch
):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    *earlier, last = messages.split()
    killed_in_last_search = f"""
import os, ttt
searches = [ttt.search] * {len(earlier)} + [lambda *a, **k: os.kill(os.getpid(), 9)]
ttt.search = lambda *a, **k: searches.pop(0)(*a, **k)
ttt.main()
"""
    received = messages.replace(" ", "\n").encode()
    assert run([sys.executable, "-c", killed_in_last_search], received)[0] == -signal.SIGKILL
    assert f"received {last}" in trace()
    assert trace()[-1] == f"  3  {bottom_row}"


def test_it_appends():
    TRACE.write_text("[1] earlier\n")
    run(SHIM)
    earlier, later = traces().values()
    assert earlier == ["earlier"]
    assert "sent XB2" in later


@pytest.mark.parametrize("flags", [["-traceoff"], ["-traceoff", "-tracetree"]])
def test_traceoff_neither_creates_nor_touches_the_file(flags):
    assert run([*SHIM, *flags]) == (0, "XB2\n", "")
    assert not TRACE.exists()
    TRACE.write_text("kept")
    os.utime(TRACE, (1, 1))
    run([*SHIM, *flags])
    assert (TRACE.read_text(), TRACE.stat().st_mtime) == ("kept", 1)


def test_two_players_in_one_folder_each_leave_a_whole_short_trace():
    with Player(SHIM) as x, Player(SHIM) as o:
        game = play_game(x, o)
        x.quit()
        o.quit()
    for player, moves in (x, game.moves[::2]), (o, game.moves[1::2]):
        lines = traces()[player.process.pid]
        assert [line[5:] for line in lines if line.startswith("sent ")] == moves
        assert lines.count("     A B C") == 1 + 9
        assert "game over: a draw" in lines
        assert len(lines) <= 100


def test_players_that_write_at_the_same_time_keep_their_lines_whole():
    with Player([*SHIM, "-tracetree"]) as first, Player([*SHIM, "-tracetree"]) as second:
        for player in first, second:
            player.send("NX\n" * 20 + "Q")
        assert [first.process.wait(60), second.process.wait(60)] == [0, 0]
    one, other = traces().values()
    assert one[1:] == other[1:]
    assert one.count("sent XB2") == 20


def test_even_a_long_block_goes_in_one_write():
    log = ttt._Trace(str(TRACE), print)
    with mock.patch("builtins.open", mock.mock_open()) as opened:
        log.note(*["a line"] * 10_000)
        log.flush()
    assert [write.args[0].count(b"\n") for write in opened().write.mock_calls] == [10_000]


@pytest.mark.parametrize("flags", ["", "-node 1", "-node 100", "-search minimax -ply 3"])
def test_tracetree_has_one_row_for_every_node(flags):
    run([*SHIM, "-tracetree", *flags.split()])
    nodes = int(re.search(r"nodes: (\d+)", TRACE.read_text())[1])
    assert sum(bool(NODE_ROW.match(line)) for line in trace()) == nodes


def test_tracetree_shows_scores_bounds_cut_offs_and_the_table():
    run([*SHIM, "-tracetree", "-node", "30"], b"NOXA1\n")
    text = "\n".join(trace())
    assert "  OC1 <= -3\n  | XB2 = -3\n  | cut-off: 6 skipped\n  OA3 <= -3 (table)\n" in text
    assert "  OB2 (unfinished)\n  | XC1 (unfinished)\n  | | OA3 = +1\n" in text


class Proofs(ttt.Observer):
    """Lists each node's board, ply, bounds for the root's side and source, above its children."""

    def __init__(self, cells):
        self.nodes, self.open = [], [{"cells": cells}]

    def enter(self, move):
        cells = solver.put(self.open[-1]["cells"], move)
        self.nodes.append({"cells": cells, "ply": len(self.open)})
        self.open.append(self.nodes[-1])

    def leave(self, lower, upper, *, from_table=False):
        node = self.open.pop()
        node["proved"] = (*((-upper, -lower) if node["ply"] % 2 else (lower, upper)), from_table)


@pytest.mark.parametrize("sef", WINS)
@pytest.mark.parametrize(("message", "cells"), [("NX", "........."), ("NOXB1", ".X.......")])
def test_tracetree_shows_all_that_was_proved_and_the_solver_agrees(sef, message, cells):
    run([*SHIM, "-tracetree", "-sef", sef], message.encode())
    proofs, win, oracle = Proofs(cells), WINS[sef], getattr(solver, sef)
    result = search(cells, sef, observer=proofs)
    text = "\n".join(trace()).split(f"every node, scored for {solver.to_move(cells)}:\n")[1]
    passes = TREE_DEPTH_AND_SCORE.findall(text)
    assert [int(depth) for _, depth, _ in passes] == [*range(1, result.depth + 1)]
    for tree, depth, score in passes:
        assert int(score) == solver.minimax(cells, oracle, int(depth))
        for row in filter(NODE_ROW.match, tree.splitlines()):
            node = proofs.nodes.pop(0)
            shown = {sign: int(number) for sign, number in re.findall(r"([<>]?=) ([-+]?\d+)", row)}
            lower = shown.get("=", shown.get(">=", -win))
            upper = shown.get("=", shown.get("<=", win))
            assert (lower, upper, "(table)" in row) == node["proved"], row
            value = solver.minimax(node["cells"], oracle, int(depth) - node["ply"])
            assert lower <= (-value if node["ply"] % 2 else value) <= upper, row
    assert proofs.nodes == []


def test_tracetree_shows_both_bounds_of_a_node_though_tic_tac_toe_has_no_such_node():
    observer = ttt._TreeTrace(ttt._Trace(str(TRACE), print), "XO", win=100)
    observer.enter(4)
    observer.enter(0)
    observer.leave(1, 3)
    observer.leave(-5, 2)
    assert trace()[1:] == ["  XB2 >= -2, <= +5", "  | OA1 >= +1, <= +3"]


def test_tracetree_writes_each_root_move_before_it_searches_the_next():
    rows_on_disk = []

    def evaluate(board):
        rows_on_disk.append(sum(bool(NODE_ROW.match(line)) for line in trace()))
        return 0

    log = ttt._Trace(str(TRACE), print)
    observer = ttt._TreeTrace(log, "XO", win=1)
    log.flush()
    ttt.search(ttt.Board(), evaluate, win=1, ply=2, prune=False, observer=observer)
    second_pass = [9 + 9 * finished for finished in range(9) for _reply in range(8)]
    assert rows_on_disk == [*range(9), *second_pass]


def test_a_minimax_tree_has_exact_scores_only():
    run([*SHIM, "-tracetree", "-search", "minimax", "-ply", "4"], b"NOXA1\nXB1\n")
    assert "= -100" in TRACE.read_text()
    assert not re.search("[<>]=|cut-off|table", TRACE.read_text())


@pytest.mark.parametrize(
    ("score", "shown"),
    [
        (1234567, "+1234567"),
        (2**63 - 1, "+9223372036854775807"),  # No float holds this.
        (1.8900000000000001, "+1.89"),
        (-2 / 3, "-0.667"),
        (0.1 + 0.2 - 0.3, "0"),
        (float("inf"), "+inf"),
        (Fraction(6, 7), "+0.857"),
        (Decimal(-6) / 7, "-0.857"),
        (Decimal("inf"), "+inf"),
        (Decimal("1e30"), "+1e+30"),  # Too many digits for Decimal's own rounding.
    ],
    ids=repr,
)
def test_a_score_of_any_type_has_at_most_three_decimals(score, shown):
    assert ttt._signed(score) == shown


@pytest.mark.parametrize("value", [6, -6, 0, 2**63 - 1])
def test_an_integer_that_is_no_int_is_shown_as_one(value):
    @Integral.register
    class LikeNumpys:
        def __index__(self):
            return value

    assert ttt._signed(LikeNumpys()) == ttt._signed(value)


def test_received_text_is_escaped():
    run(SHIM, b"\x1b[2J\x0b[1] sent XA1\x00\x7f\x85\\n\n")
    assert r"received \x1b[2J\x0b[1] sent XA1\x00\x7f\x85\\n" in trace()
