"""A stand-in for the course's module, so that the lab runs without the grader.

A board is a list of nine cells, row by row from the top left.
"""

from typing import List

NONE, X, O = 0, 1, 2

_ROWS = ((0, 1, 2), (3, 4, 5), (6, 7, 8))
_LINES = (*_ROWS, (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_SYMBOLS = {X: "X", O: "O"}
_CELLS = {"X": X, "O": O}


class constants:  # noqa: N801 (the course's spelling)
    """The cell values, where the course's harness looks for them."""

    NONE, X, O = NONE, X, O


class variables:  # noqa: N801 (the course's spelling)
    """The count of `game_status` calls, which the harness resets and reads."""

    explored = 0


def game_status(board: List[int]) -> int:
    """Return X if X has a line, else O if O has one, else NONE. Counts the call."""
    variables.explored += 1
    winner = NONE
    for a, b, c in _LINES:
        if board[a] == board[b] == board[c] != NONE:
            winner = board[a]
            if winner == X:
                break
    return winner


def get_cell(board: List[int], y: int, x: int) -> int:
    """Return the cell in row `y` and column `x`, both counted from 0."""
    return board[3 * y + x]


def set_cell(board: List[int], y: int, x: int, s: int) -> None:
    """Put `s` in row `y` and column `x`, both counted from 0."""
    board[3 * y + x] = s


def set_board(board: List[int], text: str) -> None:
    """Fill `board` in place from nine characters: X, O, or anything else for empty."""
    if len(text) != 9:
        raise ValueError(f"a board takes 9 characters, not {len(text)}: {text!r}")
    board[:] = [_CELLS.get(symbol, NONE) for symbol in text]


def print_board(board: List[int]) -> None:
    """Print three rows, with a dot for an empty cell."""
    for row in _ROWS:
        print(" ".join(_SYMBOLS.get(board[square], ".") for square in row))


def legend(winner: int) -> str:
    """Return a winner's name: X, O or Nobody."""
    return _SYMBOLS.get(winner, "Nobody")
