"""Lab 4: the winner of a tic-tac-toe board, by minimax and by alpha-beta.

X maximises and O minimises the utility. Every node, the root included, calls
common.game_status exactly once, and squares are tried from 0 to 8.
"""

import common

_NONE, _X, _O = 0, 1, 2  # A cell's values; as a winner, _NONE is a tie.
_UTILITY = {_X: 1, _NONE: 0, _O: -1}
_WINNER = {1: _X, 0: _NONE, -1: _O}
_INFINITY = float("inf")


def minmax_tictactoe(board: "list[int]", turn: int) -> int:
    """Return the winner under best play (1 X, 2 O, 0 tie), from the whole tree."""
    value = _max_value if _is_max(turn) else _min_value
    return _WINNER[int(value(board))]


def abprun_tictactoe(board: "list[int]", turn: int) -> int:
    """Return the winner under best play (1 X, 2 O, 0 tie), pruning by alpha-beta."""
    value = _ab_max_value if _is_max(turn) else _ab_min_value
    return _WINNER[int(value(board, -_INFINITY, _INFINITY))]


def _max_value(board: "list[int]") -> float:
    utility = _terminal_utility(board)
    if utility is not None:
        return utility
    v = -_INFINITY
    for successor in _successors(board, _X):
        v = max(v, _min_value(successor))
    return v


def _min_value(board: "list[int]") -> float:
    utility = _terminal_utility(board)
    if utility is not None:
        return utility
    v = _INFINITY
    for successor in _successors(board, _O):
        v = min(v, _max_value(successor))
    return v


def _ab_max_value(board: "list[int]", alpha: float, beta: float) -> float:
    utility = _terminal_utility(board)
    if utility is not None:
        return utility
    v = -_INFINITY
    for successor in _successors(board, _X):
        v = max(v, _ab_min_value(successor, alpha, beta))
        if v >= beta:
            return v
        alpha = max(alpha, v)
    return v


def _ab_min_value(board: "list[int]", alpha: float, beta: float) -> float:
    utility = _terminal_utility(board)
    if utility is not None:
        return utility
    v = _INFINITY
    for successor in _successors(board, _O):
        v = min(v, _ab_max_value(successor, alpha, beta))
        if v <= alpha:
            return v
        beta = min(beta, v)
    return v


def _terminal_utility(board: "list[int]") -> "int | None":
    """Return the utility of a finished game, or None while play goes on."""
    winner = common.game_status(board)
    if winner == _NONE and _NONE in board:
        return None
    return _UTILITY[winner]


def _successors(board: "list[int]", mark: int) -> "list[list[int]]":
    """Return a new board for each move, so that the caller's never changes."""
    successors = []
    for square, cell in enumerate(board):
        if cell == _NONE:
            successor = list(board)
            successor[square] = mark
            successors.append(successor)
    return successors


def _is_max(turn: int) -> bool:
    if turn not in (_X, _O):
        raise ValueError(f"turn must be 1 (X) or 2 (O), not {turn!r}")
    return turn == _X
