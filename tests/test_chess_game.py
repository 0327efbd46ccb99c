"""The chess example's command. Run by `tox -e chess`."""

import signal
import subprocess
import sys

import chess
import pytest

import chess_example
import ttt
from chess_example import MATE, Board, evaluate
from processes import ROOT, run

EXAMPLE = [sys.executable, "-m", "tests.chess_example"]


def play(fen, *limits):
    """Return the board after the printed moves, and the last line."""
    status, text, errors = run([*EXAMPLE, "--fen", fen, *limits], timeout=900, cwd=ROOT)
    assert (status, errors) == (0, "")
    *moves, result = text.splitlines()
    board = chess.Board(fen)
    for move in moves:
        assert not any([board.is_game_over(), board.is_repetition(3), board.halfmove_clock >= 100])
        assert board.san_and_push(board.parse_san(move)) == move
    return board, result


@pytest.mark.parametrize(
    ("fen", "winner"),
    [
        ("8/8/8/4k3/8/8/8/KQ6 w - - 0 1", "1-0"),
        ("6qk/8/8/8/3K4/8/8/8 w - - 0 1", "0-1"),
        ("8/8/8/4k3/8/8/8/KR6 b - - 0 1", "1-0"),
        ("k7/8/8/8/4K3/8/8/7r b - - 0 1", "0-1"),
        ("8/7r/8/3k4/8/1K6/8/8 b - - 0 1", "0-1"),
        ("3R4/8/4K3/8/8/8/8/2k5 w - - 0 1", "1-0"),
        ("7k/8/8/8/8/8/P7/K7 w - - 0 1", "1-0"),
        ("8/8/8/p4k2/8/8/6K1/8 b - - 0 1", "0-1"),
    ],
)
def test_a_queen_a_rook_or_a_free_pawn_mates_a_bare_king(fen, winner):
    board, result = play(fen)
    assert board.is_checkmate()
    assert board.fullmove_number <= 30
    assert result == f"{winner} checkmate"


@pytest.mark.parametrize(
    ("fen", "plies"),
    [("k7/8/1K6/8/8/8/8/7R w - - 99 80", 1), ("7k/8/5K2/8/8/8/8/R7 w - - 97 80", 3)],
)
def test_a_mate_on_the_fiftieth_move_is_played(fen, plies):
    board, result = play(fen)
    assert (len(board.move_stack), result) == (plies, "1-0 checkmate")


@pytest.mark.parametrize(
    "fen", ["8/8/P2k4/8/8/3K4/8/8 w - - 3 4", "8/8/8/8/5k2/3K2p1/8/8 b - - 1 3"]
)
def test_a_pawn_with_no_move_to_spare_runs(fen):
    board = chess.Board(fen)
    move = ttt.search(Board(board), evaluate, win=MATE, node=5000).move
    assert board.piece_type_at(move.from_square) == chess.PAWN


def test_it_plays_from_the_opening_to_an_end_that_is_on_the_board():
    board, result = play(chess.STARTING_FEN, "--node", "200")
    assert (result, board.is_repetition(3)) == ("1/2-1/2 threefold repetition", True)


@pytest.mark.parametrize(
    ("fen", "reason"),
    [
        ("7k/5Q2/8/8/8/8/8/K7 b - - 0 1", "stalemate"),
        ("7k/6Q1/8/8/8/8/8/K7 b - - 0 1", "insufficient material"),
        ("8/8/8/4k3/8/8/8/KQ6 w - - 97 70", "fifty moves"),
    ],
)
def test_a_draw_ends_the_game_with_its_reason(fen, reason):
    board, result = play(fen)
    assert result == f"1/2-1/2 {reason}"
    assert getattr(board, "is_" + reason.replace(" ", "_"))()


def test_an_only_move_is_played_without_a_search(monkeypatch, capsys):
    monkeypatch.delattr(ttt, "search")
    chess_example.play_game(chess.Board("7k/6Q1/8/8/8/8/8/K7 b - - 0 1"), seconds=60)
    assert capsys.readouterr().out == "Kxg7\n1/2-1/2 insufficient material\n"


@pytest.mark.parametrize(
    ("flags", "limits"),
    [
        ("", {"node": 5000}),
        ("--seconds 2", {"seconds": 2}),
        ("--node 0 --seconds 0.5", {"node": 0, "seconds": 0.5}),
    ],
)
def test_the_default_limit_gives_way_to_any_other(flags, limits, monkeypatch):
    games = []
    monkeypatch.setattr(chess_example, "play_game", lambda board, **k: games.append((board, k)))
    monkeypatch.setattr(sys, "argv", ["chess_example", *flags.split()])
    chess_example.main()
    assert games == [(chess.Board(), limits)]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--fen", "nonsense"], "bad FEN"),
        (["--fen", ""], "bad FEN"),
        (["--fen", "8/8/8/8/8/8/8/KQ6 w - - 0 1"], "impossible position"),
        (["--fen", "k7/8/8/8/8/8/8/Q6K w - - 0 1"], "impossible position: opposite check"),
        (["--node", "many"], "--node"),
        *((["--node", limit], "above 0") for limit in ("0", "-1")),
        *((["--seconds", limit], "above 0") for limit in ("0", "-1", "nan", "inf")),
    ],
)
def test_bad_input_exits_2_and_says_why(arguments, complaint):
    status, text, errors = run([*EXAMPLE, *arguments], cwd=ROOT)
    assert (status, text) == (2, "")
    assert complaint in errors.splitlines()[-1]
    assert "Traceback" not in errors


def test_without_python_chess_it_says_what_to_install():
    status, text, errors = run([sys.executable, "-E", "-S", *EXAMPLE[1:]], cwd=ROOT)
    assert (status, text, errors.count("\n")) == (2, "", 1)
    assert "pip install chess" in errors


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGPIPE])
def test_ctrl_c_or_a_closed_pipe_stops_a_game_quietly(stop):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(EXAMPLE, cwd=ROOT, **pipes) as game:
        assert game.stdout.readline()
        if stop == signal.SIGPIPE:
            game.stdout.close()
        else:
            game.send_signal(stop)
        assert (game.wait(30), game.stderr.read()) == (-stop, b"")


@pytest.mark.parametrize(
    ("module", "folder"), [("tests.test_chess", ROOT), ("test_chess", ROOT / "tests")]
)
def test_the_released_names_can_be_imported_from_the_test_file(module, folder, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    script = f"from {module} import MATE, Board, Chess, material; print(MATE, Chess is Board)"
    assert run([sys.executable, "-c", script], cwd=folder) == (0, "1000 True\n", "")
