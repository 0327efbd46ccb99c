"""Untidy and mangled input, through the real process."""

import random
import re

import pytest

import solver
from processes import SHIM, TRACE, assert_quits_silently, run, trace
from referee import Player

BOM = b"\xef\xbb\xbf"
GAME = b"NX\nOB1\nOC3\nOA2\nW\n"
REPLIES = "XB2\nXA1\nXA3\nXC1\nA\n"
UNTIDY = {
    "CRLF": GAME.replace(b"\n", b"\r\n"),
    "CR": GAME.replace(b"\n", b"\r"),
    "mixed line ends": b"NX\rOB1\r\nOC3\n\rOA2\r\r\nW\r",
    "byte-order mark": BOM + GAME,
    "byte-order mark on a blank line": BOM + b"\r\n" + GAME,
    "lower case": GAME.lower(),
    "spaces": b"  " + GAME.replace(b"\n", b" \t\n "),
    "no last newline": GAME.rstrip(),
    "blank lines": b"\n" + GAME.replace(b"\n", b"\n\n \r\n"),
    "longest line": BOM + b"NX".ljust(1024) + b"\r" + GAME[2:],
}
MANGLED = {
    "undecodable": b"\xff\xfe\x80",
    "Cyrillic": "\u041e\u04101".encode(),
    "Arabic digit": "OA\u0661".encode(),
    "NUL": b"OA1\0",
    "trailing junk": b"OA1junk",
    "two messages": b"OA1 OC3",
    "half a new game": b"NO",
    "half a move": b"O",
    **{f"{size} bytes": b"OA1".ljust(size) for size in (1025, 4095, 4096, 4097, 8192)},
    "long blank": b" " * 2000,
    "message after padding": b" " * 4096 + b"Q",
}


@pytest.mark.parametrize("received", UNTIDY.values(), ids=UNTIDY)
def test_untidiness_changes_nothing(received):
    assert run(SHIM, received) == (0, REPLIES, "")


@pytest.mark.parametrize("line", MANGLED.values(), ids=MANGLED)
def test_a_mangled_line_gets_one_e_and_the_next_game_is_normal(line):
    assert run(SHIM, b"NX\n" + line + b"\n" + GAME) == (0, "XB2\nE\n" + REPLIES, "")
    assert any(line.startswith("error: ") for line in trace())


def test_a_200_mb_line_passes_under_a_150_mb_cap():
    script = '{ head -c 200000000 /dev/zero; printf "\\nNX\\n"; } | (ulimit -v 150000 && "$0")'
    assert run(["sh", "-c", script, *SHIM]) == (0, "E\nXB2\n", "")
    assert TRACE.stat().st_size < 5000


def next_line(rng, cells):
    """Mostly a valid message; otherwise one with a byte added, dropped or changed."""
    if cells is None or rng.random() < 0.1:
        message = rng.choice(["NX", "NOX" + rng.choice(solver.SQUARES), rng.choice("WLDTAE")])
    else:
        message = solver.to_move(cells) + solver.SQUARES[rng.choice(solver.legal_moves(cells))]
    line = bytearray(message.encode())
    if rng.random() < 0.25:
        at = rng.randrange(len(line) + 1)
        noise = rng.choice(
            [b"", rng.randbytes(1), bytes([rng.choice(b"XOABC123 \r")]), b"x" * 1500]
        )
        line[at : at + rng.randrange(2)] = noise.translate(None, b"\nQq")
    return bytes(line)


def check_reply(player, cells, line):
    """Receive the reply that `line` calls for, if any; return the board, None if no game."""
    message = line.strip().upper().decode("latin-1")
    if message in ("", "A", "E"):
        return None if message == "E" else cells
    if message == "NX":
        cells = solver.EMPTY
    else:
        if re.fullmatch("NOX[ABC][123]", message):
            cells, message = solver.EMPTY, message[2:]
        if message not in playable(cells):
            assert player.receive() == ("A" if message in ("W", "L", "D", "T") else "E"), line
            return None
        cells = playable(cells)[message]
    if playable(cells):
        cells = playable(cells)[player.receive()]
    return cells if playable(cells) else None


def playable(cells):
    """Map each legal move's message to the board after it."""
    moves = solver.legal_moves(cells) if cells else []
    return {solver.to_move(cells) + solver.SQUARES[n]: solver.put(cells, n) for n in moves}


@pytest.mark.parametrize("flags", ["-ply 0", "-node 1", "-ply 2 -sef squeezeplay -tracetree"])
def test_fuzzed_games_get_exactly_the_replies_that_the_protocol_allows(flags):
    rng, cells = random.Random(flags), None
    with Player([*SHIM, *flags.split()]) as player:
        for _ in range(1500):
            line = next_line(rng, cells)
            player.send(line)
            for part in line.split(b"\r"):
                cells = check_reply(player, cells, part)
        assert_quits_silently(player)
    assert "error: unexpected exception" not in trace()
    assert trace().count("game over: X wins") > 10
