"""The tests' oracle: tic-tac-toe on nine-character strings, sharing nothing with the product."""

from fractions import Fraction
from functools import lru_cache

EMPTY = "........."
SQUARES = ["A1", "B1", "C1", "A2", "B2", "C2", "A3", "B3", "C3"]
OTHER = {"X": "O", "O": "X"}
memoised = lru_cache(maxsize=None)


@memoised
def has_line(cells, mark):
    rows, columns = [cells[:3], cells[3:6], cells[6:]], [cells[n::3] for n in range(3)]
    return mark * 3 in [*rows, *columns, cells[::4], cells[2:7:2]]


def to_move(cells):
    return "X" if cells.count("X") == cells.count("O") else "O"


def put(cells, square, mark=None):
    return cells[:square] + (mark or to_move(cells)) + cells[square + 1 :]


def legal_moves(cells):
    if has_line(cells, "X") or has_line(cells, "O"):
        return []
    return [square for square in range(9) if cells[square] == "."]


def winning_squares(cells, mark):
    return [square for square in legal_moves(cells) if has_line(put(cells, square, mark), mark)]


def endgame(cells):
    me = to_move(cells)
    return 1 if has_line(cells, me) else -1 if has_line(cells, OTHER[me]) else 0


def center(cells):
    if endgame(cells):
        return 100 * endgame(cells)
    signs = [0 if cell == "." else 1 if cell == to_move(cells) else -1 for cell in cells]
    return 3 * signs[4] + 2 * sum(signs[n] for n in (0, 2, 6, 8)) + sum(signs[1::2])


def squeezeplay(cells):
    if endgame(cells):
        return 2 * endgame(cells)
    me = to_move(cells)
    mine, theirs = winning_squares(cells, me), winning_squares(cells, OTHER[me])
    return 1 if len(mine) > 1 else -1 if len(theirs) > 1 and not mine else 0


@memoised
def minimax(cells, sef, depth):
    if depth == 0 or not legal_moves(cells):
        return sef(cells)
    return max(-minimax(put(cells, square), sef, depth - 1) for square in legal_moves(cells))


@memoised
def outlook(cells):
    """Positive for a forced win and larger if sooner; a loss is the reverse; a draw is 0."""
    if not legal_moves(cells):
        return endgame(cells) * (1 + cells.count("."))
    return max(-outlook(put(cells, square)) for square in legal_moves(cells))


@memoised
def winner(cells, mark):
    """Who wins any board, reachable or not, with `mark` to move; '.' for a tie."""
    for side in "XO":
        if has_line(cells, side):
            return side
    results = {winner(put(cells, square, mark), OTHER[mark]) for square in legal_moves(cells)}
    return next((result for result in (mark, ".", OTHER[mark]) if result in results), ".")


def odds(choose, us):
    """The exact chances (win, loss) of `choose(cells)` against uniformly random moves."""

    @memoised
    def chances(cells):
        moves = legal_moves(cells)
        if not moves:
            return Fraction(has_line(cells, us)), Fraction(has_line(cells, OTHER[us]))
        if to_move(cells) == us:
            return chances(put(cells, choose(cells)))
        outcomes = [chances(put(cells, square)) for square in moves]
        return tuple(sum(column) / len(moves) for column in zip(*outcomes))

    return chances(EMPTY)
