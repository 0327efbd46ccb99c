"""Tic-tac-toe by game-tree search, played through a referee's pipes.

The sections, in order: search, board, evaluation functions, trace, protocol and command line.
For another game, replace the board and the evaluation functions, and keep the rest.
"""

import os
import sys
import time
from functools import lru_cache
from math import inf
from numbers import Integral
from select import select
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Optional, Sequence, Set, Tuple

__all__ = ["Board", "Observer", "Result", "main", "search"]

# --- Search -------------------------------------------------------------------

_MAX_DEPTH = 200  # Keeps a game that can repeat inside Python's recursion limit.

_Sef = Callable[[Any], float]  # A static evaluation function (SEF).
_Line = Tuple[Any, ...]  # Moves that are expected to follow one another.
_ValueAndLine = Tuple[float, _Line]


class Result(NamedTuple):
    """The move that a search chose, and what it knows about that move."""

    move: Any
    value: float  # For the side to move, from the deepest finished search of `move`.
    depth: int  # The deepest finished pass, 0 if none.
    nodes: int  # Positions reached by making a move, in all passes.
    line: _Line  # The expected moves, starting with `move`. A table hit cuts it short.


class Observer:
    """Watches a search. A subclass overrides the events that it wants."""

    def enter(self, move: Any) -> None:
        """A node was reached by `move`. It gets no `leave` if a budget ends the pass first."""

    def leave(self, lower: float, upper: float, *, from_table: bool = False) -> None:
        """The innermost open node is worth `lower` to `upper` to its side to move."""

    def cut_off(self, skipped: int) -> None:
        """The innermost open node, or the root, skips its last `skipped` moves."""

    def end_pass(self, depth: int, best: Result) -> None:
        """The pass to `depth` is over. It finished only if `best.depth` is `depth`."""

    def stop(self, reason: str, result: Result) -> None:
        """The search is about to return `result`."""


def search(
    position: Any,
    evaluate: _Sef,
    *,
    win: float = inf,
    ply: int = 0,
    node: int = 0,
    seconds: float = 0,
    prune: bool = True,
    observer: Optional[Observer] = None,
) -> Result:
    """Choose a move by iterative deepening: alpha-beta if `prune`, else minimax.

    A position is immutable and hashable. It has `play(move)`; `moves()`, a
    sequence, empty once the game is over; and `key()`, which two positions share only if
    minimax scores them alike at every depth. The sides strictly alternate, so model a pass or
    an extra turn as a move. `evaluate(position)` scores it for the side to move. Any score
    that reaches plus or minus `win` counts as proved, so keep mere guesses in between. From
    there outwards, a score or bound says only who wins, and the move need not be the largest
    win or the latest loss. To play for the margin, leave `win` infinite.

    `ply`, `node` and `seconds` are ceilings, and 0 means none. However low they
    are, one move is scored and a legal move is returned. If they end a pass early,
    that is the best move which the pass has finished, or else the last pass's. A proved loss
    gives way to a move that is not yet proved lost, whose value is only an estimate.

    An `observer` is told of every node, cut-off and pass, and why the search stopped.
    """
    for name, limit in ("ply", ply), ("node", node), ("seconds", seconds):
        if not limit >= 0:
            raise ValueError(f"{name} must be 0 (no limit) or more, not {limit}")
    if not win > 0:
        raise ValueError(f"win must be above 0, not {win}")
    moves = position.moves()
    if len(moves) == 0:
        raise ValueError("the game is over, so there is no move to search for")
    observer = Observer() if observer is None else observer
    tree = _Tree(evaluate, win, node, seconds, prune, observer)
    root = _Root(position, moves, tree)
    for depth in range(1, min(ply or _MAX_DEPTH, _MAX_DEPTH) + 1):
        try:
            reason = root.run_pass(depth)
        except _BudgetError as spent:
            reason = str(spent)
        observer.end_pass(depth, root.result())
        if reason:
            break
    root.avoid_proved_loss()
    result = root.result()
    observer.stop(reason or "ply limit", result)
    return result


class _BudgetError(Exception):
    """Unwinds a pass that has run out of nodes or time."""


class _Tree:
    """The search below the root, with its budget and what it remembers."""

    def __init__(
        self, evaluate: _Sef, win: float, node: int, seconds: float, prune: bool, observer: Observer
    ) -> None:
        self.evaluate = evaluate
        self.win = win
        self.node_limit = node or inf
        self.deadline = time.monotonic() + seconds if seconds else None
        self.prune = prune
        self.observer = observer
        self.nodes = 0
        # Position -> the index of the move that was best there last time. We do not use
        # key() here, because a mirrored board has the same key but another best move.
        self.try_first: Dict[Any, int] = {}
        # (key(), depth) -> (lower, upper): minimax to that depth lies in between.
        self.table: Dict[Any, Tuple[float, float]] = {}
        self.hit_depth_limit = False  # Did this pass stop short of the end of some game?

    def alpha_beta(self, position: Any, depth: int, alpha: float, beta: float) -> _ValueAndLine:
        """Return the value for the side to move, and the expected line.

        This is the negamax form. As min(a, b) is -max(-a, -b), MIN can play as MAX
        on negated scores, so each ply negates the value and swaps the bounds. The
        side to move is already sure of `alpha`, and its opponent can hold it to
        `beta`. A value that is not between the two is only a bound on the true one.
        """
        if depth == 0:
            self.hit_depth_limit = self.hit_depth_limit or len(position.moves()) > 0
            return self.score_leaf(position)
        # Minimax looks up None, which is never stored: its table stays empty.
        table_key = (position.key(), depth) if self.prune else None
        lower, upper = self.table.get(table_key, (-self.win, self.win))
        if lower >= beta or upper <= alpha or lower == upper:
            self.observer.leave(lower, upper, from_table=True)
            return (lower if lower >= beta else upper), ()
        moves = position.moves()
        if len(moves) == 0:
            return self.score_leaf(position)

        best, first_alpha = -inf, alpha
        for tried, index in _move_order(self.try_first.get(position, 0), len(moves)):
            move = moves[index]
            self.enter_node(move)
            reply_value, line = self.alpha_beta(position.play(move), depth - 1, -beta, -alpha)
            if -reply_value > best or tried == 1:  # The first is kept even at -inf.
                best, best_line, best_index = -reply_value, (move, *line), index
            if best > alpha and self.prune:  # Minimax never raises alpha, so it never cuts off.
                alpha = best
            if alpha >= beta and tried < len(moves):
                self.observer.cut_off(len(moves) - tried)
                break

        self.try_first[position] = best_index
        lower = best if best > first_alpha else lower  # A fail-low proves only an upper bound,
        upper = best if best < beta else upper  # and a fail-high only a lower bound.
        if self.prune:
            self.table[table_key] = lower, upper
        self.observer.leave(lower, upper)
        return best, best_line

    def score_leaf(self, position: Any) -> _ValueAndLine:
        """Score a position without looking ahead."""
        value = self.evaluate(position)
        self.observer.leave(value, value)
        return value, ()

    def enter_node(self, move: Any) -> None:
        """Count and report a node, if the budget allows it. The first is always allowed."""
        if self.nodes >= self.node_limit:
            raise _BudgetError("node limit")
        if self.deadline is not None and self.nodes and time.monotonic() >= self.deadline:
            raise _BudgetError("time limit")
        self.nodes += 1
        self.observer.enter(move)


@lru_cache(maxsize=64)  # Few, as entries outlive the search and are large in a wide game.
def _move_order(first: int, count: int) -> Tuple[Tuple[int, int], ...]:
    """Number the indices of `count` moves from 1: `first`, then the rest in order."""
    return tuple(enumerate((first, *range(first), *range(first + 1, count)), 1))


class _Root:
    """The choice of move, kept current because the budget can end at any node."""

    def __init__(self, position: Any, moves: Sequence[Any], tree: _Tree) -> None:
        self.position = position
        self.moves = moves
        self.tree = tree
        self.depth = 0
        # Moves are opaque, so these three name them by index.
        self.best = 0
        self.scores: Dict[int, _ValueAndLine] = {}
        self.proved_lost: Set[int] = set()

    def run_pass(self, depth: int) -> Optional[str]:
        """Run `alpha_beta`'s loop to `depth`, and return the reason to go no deeper, if any.

        The last pass's move goes first and wins ties. So it stands if this pass
        scores nothing, and also if all moves score exactly `-win`, when it resists longest.
        """
        tree, moves, win = self.tree, self.moves, self.tree.win
        tree.hit_depth_limit = False
        tree.table = {}  # A hit on an earlier pass's entry would not set `hit_depth_limit`.
        alpha = -win
        for tried, index in _move_order(self.best, len(moves)):
            move = moves[index]
            tree.enter_node(move)
            reply_value, line = tree.alpha_beta(self.position.play(move), depth - 1, -win, -alpha)
            value = -reply_value
            self.scores[index] = value, (move, *line)
            if value <= -win:
                self.proved_lost.add(index)
            if value > self.scores[self.best][0]:
                self.best = index
            if value > alpha and tree.prune:
                alpha = value
            if alpha >= win and tried < len(moves):
                tree.observer.cut_off(len(moves) - tried)
                break
        self.depth = depth
        value = self.scores[self.best][0]
        if abs(value) >= win:
            return "win proved" if value > 0 else "loss proved"
        return None if tree.hit_depth_limit else "whole tree seen"

    def avoid_proved_loss(self) -> None:
        """Give up a move that is proved lost for the first that is not, if any."""
        not_lost = set(range(len(self.moves))) - self.proved_lost
        if not_lost and self.best not in not_lost:
            self.best = min(not_lost)
            if self.best not in self.scores:  # Never searched: the root's own score stands in.
                self.scores[self.best] = self.tree.evaluate(self.position), (self.moves[self.best],)

    def result(self) -> Result:
        """Report the choice as it stands."""
        value, line = self.scores[self.best]
        return Result(line[0], value, self.depth, self.tree.nodes, line)


# --- Board --------------------------------------------------------------------

# Squares run from 0 (top left) to 8, row by row. A set of them is a bit mask with
# bit n for square n, so each octal digit is a row, and the last is the top one.
_WINNING_LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
_SQUARE_NAMES = ("A1", "B1", "C1", "A2", "B2", "C2", "A3", "B3", "C3")
_SQUARE_ORDER = (4, 0, 2, 6, 8, 1, 3, 5, 7)  # Centre, corners, edges.
_SYMMETRIES = (  # Where each square goes, under four rotations and four reflections.
    (0, 1, 2, 3, 4, 5, 6, 7, 8),
    (2, 5, 8, 1, 4, 7, 0, 3, 6),
    (8, 7, 6, 5, 4, 3, 2, 1, 0),
    (6, 3, 0, 7, 4, 1, 8, 5, 2),
    (2, 1, 0, 5, 4, 3, 8, 7, 6),
    (6, 7, 8, 3, 4, 5, 0, 1, 2),
    (0, 3, 6, 1, 4, 7, 2, 5, 8),
    (8, 5, 2, 7, 4, 1, 6, 3, 0),
)

# Remembers a function's answers, as every pass asks about the same few boards.
# Working them all out in advance would slow the start.
_cached = lru_cache(maxsize=None)


class Board(NamedTuple):
    """A tic-tac-toe position, seen from the side to move. `Board()` is empty."""

    mine: int = 0
    theirs: int = 0

    @_cached
    def moves(self) -> Tuple[int, ...]:
        """Return the empty squares, or none once the game is won."""
        if _has_line(self.theirs) or _has_line(self.mine):
            return ()
        return _empty_squares(self.mine | self.theirs)

    @_cached
    def play(self, move: int) -> "Board":
        """Return the board after a move, seen from the other side."""
        # Convert to plain ints, or the cache would pass one caller's numpy ints on to others.
        square = move.__index__() if hasattr(move, "__index__") else -1
        if square not in self.moves():
            raise ValueError(f"{move!r} is not a legal move on this board")
        return Board(int(self.theirs), int(self.mine) | 1 << square)

    @_cached
    def key(self) -> Tuple[int, int]:
        """Return a value that only this board's rotations and reflections share."""
        return min(zip(_images(self.mine), _images(self.theirs)))

    def marks(self) -> str:
        """Return the mark of the side to move, then the other side's."""
        return "OX" if bin(self.mine | self.theirs).count("1") % 2 else "XO"

    @staticmethod
    def name(move: int) -> str:
        """Return a move as the referee writes it, without the mark."""
        return _SQUARE_NAMES[move]

    def picture(self) -> List[str]:
        """Return the lines that draw this board in the trace."""
        cells = ["."] * 9
        for mark, squares in zip(self.marks(), (self.mine, self.theirs)):
            cells = [mark if squares >> n & 1 else cell for n, cell in enumerate(cells)]
        rows = [f"  {row + 1}  " + " ".join(cells[3 * row : 3 * row + 3]) for row in range(3)]
        return ["     A B C", *rows]

    def resist(self, move: int) -> int:
        """Return what to play when every move loses: `move`, unless it ignores a fork."""
        threats = _winning_squares(self.theirs, self.mine)
        return threats[0] if len(threats) >= 2 and move not in threats else move


@_cached
def _has_line(squares: int) -> bool:
    return any(squares & line == line for line in _WINNING_LINES)


@_cached
def _empty_squares(taken: int) -> Tuple[int, ...]:
    return tuple(square for square in _SQUARE_ORDER if not taken >> square & 1)


@_cached
def _images(squares: int) -> List[int]:
    """Return the set's image under each symmetry, built a square at a time."""
    if not squares:
        return [0] * len(_SYMMETRIES)
    last = squares.bit_length() - 1
    rest = _images(squares - (1 << last))
    return [image | 1 << goes_to[last] for image, goes_to in zip(rest, _SYMMETRIES)]


def _winning_squares(own: int, other: int) -> List[int]:
    """List squares, not lines: one square that ends two lines is blocked at once."""
    return [square for square in _empty_squares(own | other) if _has_line(own | 1 << square)]


# --- Evaluation functions -----------------------------------------------------

_CENTER_WIN = 100
_SQUEEZE_WIN = 2
_SQUARE_POINTS = (2, 1, 2, 1, 3, 1, 2, 1, 2)


def endgame(board: Board) -> int:
    """Score +1 if the side to move has won, -1 if it has lost, otherwise 0."""
    return _has_line(board.mine) - _has_line(board.theirs)


def center(board: Board) -> int:
    """Score +100 won, -100 lost, otherwise own squares' points minus the opponent's."""
    return _CENTER_WIN * endgame(board) or _points(board.mine) - _points(board.theirs)


def squeezeplay(board: Board) -> int:
    """Score +2 won, -2 lost, +1 with two ways to win, -1 if two cannot be stopped."""
    outcome = endgame(board)
    if outcome:
        return _SQUEEZE_WIN * outcome
    own_ways = len(_winning_squares(board.mine, board.theirs))
    if own_ways:  # Even one way wins before the opponent can move.
        return 1 if own_ways >= 2 else 0
    return -1 if len(_winning_squares(board.theirs, board.mine)) >= 2 else 0


@_cached
def _points(squares: int) -> int:
    return sum(points for n, points in enumerate(_SQUARE_POINTS) if squares >> n & 1)


__all__ += ["center", "endgame", "squeezeplay"]  # Not at the top: another game lacks these.

# Each function, with the score that it gives a won game.
_SEFS = {
    "endgame": (endgame, 1),
    "center": (center, _CENTER_WIN),
    "squeezeplay": (squeezeplay, _SQUEEZE_WIN),
}
_DEFAULT_SEF = "center"


# --- Trace --------------------------------------------------------------------


class _Trace:
    """The log for people. With no path, or once its file fails, it keeps nothing."""

    def __init__(self, path: Optional[str], warn: Callable[[str], None]) -> None:
        self.path = path
        self.warn = warn
        self.lines: List[str] = []

    def note(self, *lines: str) -> None:
        """Add lines to the next block."""
        self.lines += lines

    def flush(self) -> None:
        """Append the block in one write, so that no player on this machine can split it."""
        lines, self.lines = self.lines, []
        if not (self.path and lines):
            return
        # Escaped, so that received text cannot forge a line or drive a terminal.
        prefix = b"[%d] " % os.getpid()
        block = b"".join(prefix + line.encode("unicode_escape") + b"\n" for line in lines)
        try:
            with open(self.path, "ab") as file:
                file.write(block)
        except OSError as error:
            self.warn(f"cannot write {self.path} ({error.strerror}); playing without it")
            self.path = None


class _PassTrace(Observer):
    """Traces one search: a row for each pass, then what stopped it and the move chosen."""

    def __init__(self, trace: _Trace) -> None:
        self.trace = trace
        self.heading_due = True
        self.last_pass = Result(None, 0, 0, 0, ())  # The choice after the last pass.

    def end_pass(self, depth: int, best: Result) -> None:
        nodes, self.last_pass = best.nodes - self.last_pass.nodes, best
        if self.heading_due:
            self.trace.note("  depth   nodes  score  expected line")
            self.heading_due = False
        line = " ".join(map(Board.name, best.line))
        remark = "" if best.depth == depth else " (best so far: pass unfinished)"
        self.trace.note(f"  {depth:5} {nodes:7} {_signed(best.value):>6}  {line}{remark}")

    def stop(self, reason: str, result: Result) -> None:
        self.trace.note(f"  stopped: {reason}; nodes: {result.nodes}")

    def chose(self, move: Any, result: Result) -> None:
        """End `stop`'s line with the move that is sent, and why if it is not the last row's."""
        choice, last_row = Board.name(move), Board.name(self.last_pass.move)
        if choice != Board.name(result.move):
            choice += ", to resist, though every move loses"
        elif choice != last_row:
            choice += f", as {last_row} is proved lost"
        self.trace.lines[-1] += f"; chose {choice}"


class _TreeTrace(_PassTrace):
    """Also traces every node, each above its children."""

    def __init__(self, trace: _Trace, marks: str, win: float) -> None:
        super().__init__(trace)
        self.marks = marks
        self.win = win
        self.open_rows: List[int] = []  # Trace lines still waiting for their score.
        trace.note(f"  every node, scored for {marks[0]}:")

    def enter(self, move: Any) -> None:
        mark = self.marks[len(self.open_rows) % 2]
        self.add_row(mark + Board.name(move))
        self.open_rows.append(len(self.trace.lines) - 1)

    def leave(self, lower: float, upper: float, *, from_table: bool = False) -> None:
        if len(self.open_rows) % 2:
            lower, upper = -upper, -lower
        if lower == upper:
            bounds = [f" = {_signed(lower)}"]
        else:
            bounds = [f" >= {_signed(lower)}"] if lower > -self.win else []
            bounds += [f" <= {_signed(upper)}"] if upper < self.win else []
        source = " (table)" if from_table else ""
        self.trace.lines[self.open_rows.pop()] += ",".join(bounds) + source
        if not self.open_rows:
            self.trace.flush()  # A whole minimax tree would fill the memory.

    def cut_off(self, skipped: int) -> None:
        self.add_row(f"cut-off: {skipped} skipped")

    def end_pass(self, depth: int, best: Result) -> None:
        while self.open_rows:
            self.trace.lines[self.open_rows.pop()] += " (unfinished)"
        super().end_pass(depth, best)

    def add_row(self, text: str) -> None:
        self.trace.note("  " + "| " * len(self.open_rows) + text)
        self.heading_due = True


def _signed(score: float) -> str:
    # Another game's scores may be enums, Fractions or numpy's, which round and print their own way.
    rounded = int(score) if isinstance(score, Integral) else round(float(score), 3)
    return f"{rounded:+}" if rounded else "0"


# --- Protocol -----------------------------------------------------------------

_MAX_LINE = 1024  # Bytes.
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_VERDICTS = {"W": "we won", "L": "we lost", "D": "a draw", "T": "a draw"}


class _Player:
    """Takes the referee's lines one at a time, and keeps the current game."""

    def __init__(self, trace: _Trace, trace_tree: bool, sef: str, **search_options: Any) -> None:
        self.trace = trace
        self.trace_tree = trace_tree
        self.evaluate, self.win = _SEFS[sef]
        self.search_options = search_options
        self.board: Optional[Board] = None  # None while no game is on.
        self.has_quit = False

    def answer(self, line: bytes) -> Optional[str]:
        """Return the reply to a line, if it has one. Any failure is an `E`."""
        if line.startswith(_BYTE_ORDER_MARK):
            line = line[len(_BYTE_ORDER_MARK) :]
        too_long = len(line) > _MAX_LINE
        message = line.strip().upper().decode("latin-1")
        if not (message or too_long):
            return None
        shown = line[:32] + b"..." if too_long else line
        self.trace.note("received " + shown.decode("latin-1"))
        try:
            reply = self.refuse(f"over {_MAX_LINE} bytes long") if too_long else self.obey(message)
        except Exception:  # Even a bug must not leave the referee waiting.
            import traceback  # Slow to load, and rarely needed.

            self.trace.note("error: unexpected exception", *traceback.format_exc().splitlines())
            reply = "E"
        if reply == "E":
            self.end_game("we forfeit")
        if reply:
            self.trace.note(f"sent {reply}")
        return reply

    def obey(self, message: str) -> Optional[str]:
        """Act on a tidied message, and return the reply if it has one."""
        marks = Board().marks()
        if message == "N" + marks[0]:
            return self.take_turn(self.new_game(marks[0]))
        if message.startswith("N" + marks[1] + marks[0]):
            self.new_game(marks[1])
            return self.answer_move(message[2:])
        if message in _VERDICTS:
            self.board = None
            self.trace.note(f"referee's verdict: {_VERDICTS[message]}")
            return "A"
        if message == "E":
            self.end_game("the opponent forfeits")
        elif message == "Q":
            self.has_quit = True
        elif message != "A":
            return self.answer_move(message)
        return None

    def new_game(self, mark: str) -> Board:
        self.end_game("abandoned")
        self.trace.note(f"new game: we are {mark}; a win scores {_signed(self.win)}")
        self.board = Board()
        self.trace.note(*self.board.picture())
        return self.board

    def answer_move(self, message: str) -> Optional[str]:
        """Make the opponent's move, then ours unless that ended the game."""
        if self.board is None:
            return self.refuse("not a command, and no game is on")
        legal = {_as_message(self.board, move).upper(): move for move in self.board.moves()}
        if message not in legal:
            return self.refuse("neither a command nor a legal move")
        self.play(self.board, legal[message])
        return None if self.board is None else self.take_turn(self.board)

    def take_turn(self, board: Board) -> str:
        """Search for our move, make it and return its message."""
        trace, win = self.trace, self.win
        trace.flush()  # The referee may kill us for thinking too long.
        observer = _TreeTrace(trace, board.marks(), win) if self.trace_tree else _PassTrace(trace)
        result = search(board, self.evaluate, win=win, observer=observer, **self.search_options)
        move = board.resist(result.move) if result.value <= -win else result.move
        observer.chose(move, result)
        self.play(board, move)
        return _as_message(board, move)

    def play(self, board: Board, move: Any) -> None:
        """Make either side's move, and end the game if the move does."""
        self.board = after = board.play(move)
        self.trace.note(*after.picture())
        if len(after.moves()) == 0:
            score = self.evaluate(after)
            leader = after.marks()[0 if score > 0 else 1]
            self.end_game(f"{leader} wins" if abs(score) >= self.win else "a draw")

    def refuse(self, reason: str) -> str:
        """Trace why a message gets `E`, and the moves that would have been legal."""
        self.trace.note(f"error: {reason}")
        if self.board is not None:
            legal = (_as_message(self.board, move) for move in self.board.moves())
            self.trace.note("legal moves: " + " ".join(legal))
        return "E"

    def end_game(self, outcome: str) -> None:
        if self.board is not None:
            self.trace.note(f"game over: {outcome}")
        self.board = None


def _as_message(board: Board, move: Any) -> str:
    return board.marks()[0] + Board.name(move)


# --- Command line -------------------------------------------------------------

_TRACE_PATH = "ttt_output.txt"
_CHOICES = {"-sef": tuple(_SEFS), "-search": ("alphabeta", "minimax")}
_USAGE = f"""\
usage: ttt [-h] [-ply N] [-node N] [-sef {"|".join(_SEFS)}]
           [-search alphabeta|minimax] [-traceoff] [-tracetree]"""
_HELP = f"""\
{_USAGE}

Play tic-tac-toe through a referee, one message a line on stdin and stdout.
Send NX to have it open as X, NOXA1 to open on A1 yourself, then moves such as
XC3 (column, row), and Q to quit.

  -ply N        look at most N plies ahead; 1 is our move (default 0, no limit)
  -node N       explore at most N positions a turn (default 0, no limit)
  -sef NAME     the static evaluation function: endgame sees only wins and
                losses, center (the default) adds points for squares, and
                squeezeplay looks for two ways to win
  -search NAME  alphabeta (the default), or minimax, which neither prunes nor
                reuses values; give minimax a limit, as without one its first
                move takes 1,290,105 nodes
  -traceoff     do not create or touch the trace, {_TRACE_PATH}
  -tracetree    also trace every node and cut-off; -traceoff overrides this
  -h            show this help"""


def main() -> int:
    """Run the `ttt` command, and return its exit status.

    Replies go to stdout's file descriptor, so a `StringIO` in its place sees none.
    It reads `sys.stdin.buffer`, so text that `input()` has read ahead does not reach it.
    """
    arguments = sys.argv[1:]
    if {"-h", "-help"} & set(map(_as_flag, arguments)):
        _send(sys.stdout, _HELP)
        return 0
    try:
        options = _parse_options(arguments)
    except ValueError as error:
        _warn(f"{error}\n{_USAGE}")
        return 2
    tracing = "-traceoff" not in options
    trace = _Trace(_TRACE_PATH if tracing else None, _warn)
    trace.note(f"started {time.strftime('%Y-%m-%d %H:%M:%S')}")
    trace.note("options: " + " ".join(f"{flag} {value}".strip() for flag, value in options.items()))
    player = _Player(
        trace,
        trace_tree=tracing and "-tracetree" in options,
        sef=options["-sef"],
        ply=options["-ply"],
        node=options["-node"],
        prune=options["-search"] == "alphabeta",
    )
    try:
        trace.note(f"exit: {_serve(player, trace)}")
        return 0
    except KeyboardInterrupt:
        trace.note("exit: interrupted")
        return 130
    finally:
        trace.flush()


def _parse_options(arguments: List[str]) -> Dict[str, Any]:
    """Map flags to values. Not argparse, which takes a prefix such as -p for a flag."""
    options: Dict[str, Any] = {"-ply": 0, "-node": 0, "-sef": _DEFAULT_SEF, "-search": "alphabeta"}
    words = iter(arguments)
    for typed in words:
        flag = _as_flag(typed)
        if flag in ("-traceoff", "-tracetree"):
            options[flag] = ""
        elif flag in ("-ply", "-node"):
            word = next(words, "")
            if not word.isdecimal():
                raise ValueError(f"{typed} takes a whole number, 0 or more, not {word!a}")
            options[flag] = int(word)
        elif flag in _CHOICES:
            word = next(words, "")
            if word.lower() not in _CHOICES[flag]:
                raise ValueError(f"{typed} takes {'|'.join(_CHOICES[flag])}, not {word!a}")
            options[flag] = word.lower()
        else:
            raise ValueError(f"unknown option {typed!a}")
    return options


def _as_flag(word: str) -> str:
    """Spell --Ply, say, as -ply."""
    return (word[1:] if word.startswith("--") else word).lower()


def _serve(player: _Player, trace: _Trace) -> str:
    """Pass lines in and replies out, and return the reason for stopping."""
    trace.flush()
    for line in _read_lines(sys.stdin.buffer) if sys.stdin else ():
        reply = player.answer(line)
        trace.flush()  # Before the reply: the referee may kill us once it has that.
        if player.has_quit:
            return "told to quit"
        if reply and not _send(sys.stdout, reply):
            return "the reply could not be delivered"
    return "end of input"


def _read_lines(buffer: Any) -> Iterator[bytes]:
    """Yield each line once LF or CR ends it, reading no further. Cut a huge one short."""
    line = b""
    try:
        for byte in iter(lambda: buffer.read(1), b""):
            if byte is None:  # A non-blocking stream leaves the waiting to us.
                select([buffer], [], [])
            elif byte in b"\r\n":  # CRLF makes a line and a blank one, which the protocol ignores.
                yield line
                line = b""
            elif len(line) < 2 * _MAX_LINE:
                line += byte
            elif hasattr(buffer, "peek"):  # For speed, skip in blocks up to the line's end.
                excess = buffer.peek().replace(b"\r", b"\n").partition(b"\n")[0]
                buffer.read(len(excess))
        yield line
    except OSError:  # A socket or terminal that hangs up fails, where a pipe just ends.
        return


def _send(stream: Any, text: str) -> bool:
    """Write a line, and tell whether all of it went. A stream closed at start-up is None."""
    unsent = f"{text}\n".encode()
    while stream and unsent:
        try:  # Unbuffered: no reply waits, and no failed one is tried again at exit.
            unsent = unsent[os.write(stream.fileno(), unsent) :]
        except BlockingIOError:
            select([], [stream], [])
        except OSError:
            break
    return not unsent


def _warn(text: str) -> None:
    _send(sys.stderr, f"ttt: {text}")


if __name__ == "__main__":
    sys.exit(main())
