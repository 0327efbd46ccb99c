"""The chess example, pasted into ttt.py, on the pipes. Run by `tox -e chess`."""

import re

import chess
import pytest

from processes import GAME_SECTIONS, ROOT, assert_quits_silently, paste_game, run, traces
from referee import Player


@pytest.fixture
def command():
    return paste_game(GAME_SECTIONS.search((ROOT / "tests/chess_example.py").read_text())[0])


@pytest.mark.parametrize(
    ("white_flags", "black_flags", "outcome"),
    [("-ply 2", "-ply 2", "a draw"), ("-ply 2", "-ply 1 -sef material", "W wins")],
)
def test_two_copies_play_past_a_repeat_to_the_end(command, white_flags, black_flags, outcome):
    board, message, played_past_a_repeat = chess.Board(), "NW", False
    as_white, as_black = command + white_flags.split(), command + black_flags.split()
    with Player(as_white) as white, Player(as_black) as black:
        seats = {chess.WHITE: (white, "W"), chess.BLACK: (black, "B")}
        while not (board.is_game_over() or board.is_repetition(3) or board.is_fifty_moves()):
            played_past_a_repeat |= board.is_repetition(2)
            player, mark = seats[board.turn]
            reply = player.ask(message)
            assert reply in [mark + move.uci() for move in board.legal_moves]
            board.push_uci(reply[1:])
            message = "NB" + reply if message == "NW" else reply
        seats[board.turn][0].send(message)
        for player in white, black:
            assert_quits_silently(player)
    assert played_past_a_repeat
    assert outcome == (f"{mark} wins" if board.is_checkmate() else "a draw")
    for player in white, black:
        lines = traces()[player.process.pid]
        end = lines.index(f"game over: {outcome}")
        assert [row[5:] for row in lines[end - 8 : end]] == str(board).splitlines()


@pytest.mark.usefixtures("command")
def test_the_readme_shows_its_real_replies():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    typed, replies = re.search(r"\$ (printf 'NB.*)\n([^`]*)", readme).groups()
    assert run(["sh", "-c", typed]) == (0, replies, "")
