"""Chess on the unchanged search.

For a chess player, paste from the `# --- Board` line to the `_DEFAULT_SEF` line over the same
part of ttt.py. It needs python-chess 1.10 or later, for `square_manhattan_distance`.

A message is a mark, W or B, and a move in UCI, such as `We7e8q`. `NW` has the player open as
White, and `NBWe2e4` has it answer as Black.

A game ends at checkmate, stalemate, insufficient material, a position's third occurrence, or
fifty moves each with no capture or pawn's move. Nobody claims a draw, and a move that ends the
game gets no reply, so a referee must know all five. tests/referee.py knows only tic-tac-toe.

At 5,000 nodes a move, `evaluate` mates a bare king with a queen, rook or uncatchable pawn. That
budget sees only a few plies, so it can miss a mate in three or a saving stalemate. There is no
quiescence search, so a capture on the last ply looks free even when the piece is defended. Blame
that, not the search, for a foolish sacrifice.

From the opening it searches 14,000 nodes a second, and `tracemalloc`'s peak is 2.7 MB at 20,000
nodes and 37 MB at 200,000. These come from the README's benchmark, with python-chess 2.0.0.

To watch it play itself at 5,000 nodes, run this from a clone, with python-chess installed:

    python3 -m tests.chess_example

Add `--fen FEN`, `--node N` or `--seconds S` for another start or limit.
"""

import argparse
import signal
import sys
from importlib.util import find_spec
from math import inf
from typing import Any, List, Optional

import ttt

if __name__ == "__main__" and not find_spec("chess"):
    print("chess_example: this needs python-chess: pip install chess", file=sys.stderr)
    sys.exit(2)

# --- Board --------------------------------------------------------------------

import chess

PIECE_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


class Board:
    """A python-chess board and its history, as an immutable position. `Board()` is the opening."""

    def __init__(self, board: Optional[chess.Board] = None) -> None:
        board = chess.Board() if board is None else board
        self.board, self.layout = board.copy(stack=False), _layout(board)
        self.earlier: tuple = ()  # The layouts since the last capture or pawn's move.
        past = board.copy()
        while past.move_stack and past.halfmove_clock:
            past.pop()
            self.earlier += (_layout(past),)
        # A given board plays on even if it is a repeat, as nobody has claimed the draw.
        self.repeated, self.over = False, board.is_game_over()

    def play(self, move: chess.Move) -> "Board":
        """Return the position after `move`, noting whether it is `repeated` or `over`."""
        after = object.__new__(Board)  # Not Board(), which reads the history from a move stack.
        after.board = board = self.board.copy(stack=False)
        board.push(move)
        after.layout = _layout(board)
        after.earlier = (self.layout, *self.earlier) if board.halfmove_clock else ()
        occurrence = 1 + after.earlier.count(after.layout)
        after.repeated = occurrence > 1
        drawn = occurrence >= 3 or board.halfmove_clock >= 100 or board.is_insufficient_material()
        after.over = drawn or not any(board.legal_moves)
        board.clear_stack()  # The search keeps many positions, so keep them small.
        return after

    def moves(self) -> List[chess.Move]:
        """Put the greatest gain first, and among equal gains the cheapest attacker."""
        return [] if self.over else sorted(self.board.legal_moves, key=self._priority)

    def _priority(self, move: chess.Move) -> tuple:
        board = self.board
        gain = PIECE_VALUES[move.promotion] if move.promotion else 0
        if board.is_capture(move):  # En passant lands on an empty square.
            gain += PIECE_VALUES[board.piece_type_at(move.to_square) or chess.PAWN]
        return -gain, board.piece_type_at(move.from_square) if gain else 0

    def key(self) -> tuple:
        """Include the history. That costs most table hits, but it decides what is a draw."""
        return self.layout, self.earlier, self.board.halfmove_clock, self.repeated, self.over

    def marks(self) -> str:
        return "WB" if self.board.turn == chess.WHITE else "BW"

    @staticmethod
    def name(move: chess.Move) -> str:
        return move.uci()

    def picture(self) -> List[str]:
        rows = zip("87654321", str(self.board).splitlines())
        return ["     a b c d e f g h", *(f"  {rank}  {row}" for rank, row in rows)]

    def resist(self, move: chess.Move) -> chess.Move:
        return move

    def __hash__(self) -> int:
        return hash(self.key())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.key() == other.key()


def _layout(board: chess.Board) -> tuple:
    """Return all that must match for one position to repeat another."""
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    en_passant = board.ep_square if board.has_legal_en_passant() else None
    white = board.occupied_co[chess.WHITE]
    return pieces, white, board.turn, board.clean_castling_rights(), en_passant


# --- Evaluation functions -----------------------------------------------------

# Every function here, yours too, must score `position.repeated` as 0: what has come twice can
# likely come a third time. One that tests only `position.over` misses a perpetual check.

MATE = 1000
# Steps along files and ranks to the nearest of the four middle squares: 0 to 6.
OFF_CENTRE = [abs(square % 8 - 3.5) + abs(square // 8 - 3.5) - 1 for square in chess.SQUARES]


def material(position: Board) -> float:
    """Score a mate, a draw or else a winnable lead in pieces, in pawns, for the side to move."""
    board = position.board
    if position.over or position.repeated:
        return -MATE if board.is_checkmate() else 0
    return _if_winnable(board, _piece_lead(board))


def evaluate(position: Board) -> float:
    """Score the lead in pieces, plus the hunt for a bare king if there is one, else the centre."""
    if position.over or position.repeated:
        return material(position)
    board, score = position.board, _piece_lead(position.board)
    if chess.popcount(board.occupied_co[not board.turn]) == 1:  # Their king is bare.
        return score + _hunt(board, not board.turn) / 100
    if chess.popcount(board.occupied_co[board.turn]) == 1:  # Ours is.
        if any(board.generate_legal_captures()):
            return score / 2  # The bare king can capture, so a queen just made is not safe yet.
        return score - _hunt(board, board.turn) / 100
    central = (board.pawns | board.knights | board.bishops) & chess.BB_CENTER
    return _if_winnable(board, score + _lead(board, central) / 10)  # A tenth each.


def _lead(board: chess.Board, squares: int) -> int:
    """Count the pieces that the side to move has on `squares`, less the opponent's."""
    ours, theirs = board.occupied_co[board.turn], board.occupied_co[not board.turn]
    return chess.popcount(squares & ours) - chess.popcount(squares & theirs)


def _piece_lead(board: chess.Board) -> int:
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens
    return sum(value * _lead(board, bits) for value, bits in zip(PIECE_VALUES.values(), pieces))


def _if_winnable(board: chess.Board, score: float) -> float:
    """Return `score`, or 0 if it favours a lone bishop or knight, which can seldom force mate."""
    leader = board.turn if score > 0 else not board.turn
    army = board.occupied_co[leader] & ~board.kings
    return 0 if chess.popcount(army) == 1 and army & (board.bishops | board.knights) else score


def _hunt(board: chess.Board, prey: chess.Color) -> float:
    """Score the hunt for `prey`'s bare king, in hundredths of a pawn."""
    king = chess.lsb(board.occupied_co[prey])
    hunter = chess.lsb(board.occupied_co[not prey] & board.kings)
    closeness = 14 - chess.square_manhattan_distance(king, hunter)  # 14 is the furthest.
    ranks = map(chess.square_rank, board.pieces(chess.PAWN, not prey))
    advance = sum(rank if prey == chess.BLACK else 7 - rank for rank in ranks)
    rooks = board.pieces(chess.ROOK, not prey)
    room = sum(_room(king % 8, rook % 8) + _room(king // 8, rook // 8) for rook in rooks)
    # Mate needs the edge most, then our king nearby and a rook that fences theirs in. A pawn's
    # step outweighs a step of both kings, so a free pawn runs before it is caught.
    return 5 * OFF_CENTRE[king] + 2 * closeness - room + 20 * advance


def _room(king: int, rook: int) -> int:
    """Count the files that a rook leaves a king, given the file of each. Likewise for ranks."""
    if king == rook:
        return 8
    return rook if king < rook else 7 - rook


_SEFS = {"evaluate": (evaluate, MATE), "material": (material, MATE)}
_DEFAULT_SEF = "evaluate"


# --- A game against itself (not for pasting) ----------------------------------

Chess = Board  # For programs that import it beside ttt's own Board.


def _result(board: chess.Board) -> str:
    """Return how the game has ended, or "". Not claim_draw=True, which looks a move ahead."""
    outcome = board.outcome()
    if outcome:
        return outcome.result() + " " + outcome.termination.name.lower().replace("_", " ")
    if board.is_fifty_moves():
        return "1/2-1/2 fifty moves"
    return "1/2-1/2 threefold repetition" if board.is_repetition(3) else ""


def play_game(board: chess.Board, **limits: Any) -> None:
    """Play both sides on `board`, printing each move and then the result."""
    while not _result(board):
        move, *others = board.legal_moves
        if others:
            move = ttt.search(Board(board), evaluate, win=MATE, **limits).move
        print(board.san_and_push(move), flush=True)
    print(_result(board))


def main() -> None:
    parser = argparse.ArgumentParser(description="Play one game of chess against itself.")
    parser.add_argument("--fen", default=chess.STARTING_FEN, help="the start (default the opening)")
    parser.add_argument("--node", type=int, help="nodes a move (5000 if no limit is given)")
    parser.add_argument("--seconds", type=float, help="seconds a move")
    limits = {name: value for name, value in vars(parser.parse_args()).items() if value is not None}
    try:
        board = chess.Board(limits.pop("fen"))
    except ValueError as error:
        parser.error(f"bad FEN: {error}")
    if not board.is_valid():
        faults = (str(fault.name) for fault in chess.Status if fault & board.status())
        parser.error("impossible position: " + ", ".join(faults).lower().replace("_", " "))
    limits = limits or {"node": 5000}
    if not (any(limits.values()) and all(0 <= limit < inf for limit in limits.values())):
        parser.error("--node and --seconds take finite numbers, 0 or more, and one must be above 0")
    play_game(board, **limits)


if __name__ == "__main__":
    for number in signal.SIGINT, signal.SIGPIPE:  # Ctrl-C or `| head`: stop with no traceback.
        signal.signal(number, signal.SIG_DFL)
    main()
