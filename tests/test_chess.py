"""The unchanged search plays chess. Run by `tox -e chess`."""

from functools import cached_property

import chess
import pytest

import ttt

MATE = 1000
PIECE_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


class Chess:
    """A python-chess board as an immutable position, without its history."""

    def __init__(self, board):
        self.board = board

    def moves(self):
        return [] if self.board.is_game_over() else list(self.board.legal_moves)

    def play(self, move):
        board = self.board.copy(stack=False)
        board.push(move)
        return Chess(board)

    @cached_property
    def fen(self):
        return self.board.fen()

    def key(self):
        return self.fen

    def __hash__(self):
        return hash(self.fen)

    def __eq__(self, other):
        return self.fen == other.fen


def material(position):
    board = position.board
    if board.is_game_over():
        return -MATE if board.is_checkmate() else 0
    return sum(
        value * (len(board.pieces(piece, board.turn)) - len(board.pieces(piece, not board.turn)))
        for piece, value in PIECE_VALUES.items()
    )


def search(fen, **limits):
    return ttt.search(Chess(chess.Board(fen)), material, win=MATE, **limits)


def after(fen, moves):
    board = chess.Board(fen)
    for move in moves:
        assert move in board.legal_moves
        board.push(move)
    return board


@pytest.mark.parametrize(
    ("fen", "mate"),
    [("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8"), ("r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1", "a8a1")],
)
def test_it_finds_a_mate_in_one(fen, mate):
    result = search(fen, ply=4)
    assert (result.move.uci(), result.value, result.depth) == (mate, MATE, 1)


def test_it_gives_up_a_rook_to_mate_in_two():
    fen = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
    result = search(fen, ply=5)
    assert (result.move.uci(), result.value, result.depth) == ("a1a6", MATE, 3)
    for reply in after(fen, [result.move]).legal_moves:
        board = after(fen, [result.move, reply])
        board.push(search(board.fen(), ply=1).move)
        assert board.is_checkmate()


@pytest.mark.parametrize("ply", [1, 2, 3])
def test_it_declines_a_capture_that_stalemates(ply):
    fen = "7k/5n2/8/8/8/1Q6/8/K7 w - - 0 1"
    assert after(fen, [chess.Move.from_uci("b3f7")]).is_stalemate()
    result = search(fen, ply=ply)
    assert not after(fen, [result.move]).is_stalemate()
    assert result.value > 0


def test_it_takes_a_hanging_queen():
    fen = "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"
    assert search(fen, ply=3).move.uci() == "f3h4"


@pytest.mark.parametrize("node", [1, 20, 21, 3000])
def test_it_keeps_to_its_node_ceiling_from_the_opening(monkeypatch, node):
    played, play = [], Chess.play
    monkeypatch.setattr(Chess, "play", lambda self, move: played.append(move) or play(self, move))
    result = search(chess.STARTING_FEN, node=node)
    assert result.nodes == len(played) == node
    assert after(chess.STARTING_FEN, result.line).move_stack[0] == result.move


def test_a_drawn_game_has_no_move_though_the_kings_could_walk():
    with pytest.raises(ValueError, match="game is over"):
        search("k7/8/8/8/8/8/8/K7 w - - 0 1", ply=1)
