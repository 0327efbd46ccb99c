"""Every legal position, as the oracle's string and as the product's Board."""

import solver
import ttt

WINS = {"endgame": 1, "center": 100, "squeezeplay": 2}
BOARDS = {}


def _visit(cells, board):
    if cells not in BOARDS:
        BOARDS[cells] = board
        for square in solver.legal_moves(cells):
            _visit(solver.put(cells, square), board.play(square))


_visit(solver.EMPTY, ttt.Board())
UNFINISHED = [cells for cells in BOARDS if solver.legal_moves(cells)]


def drawn(*rows):
    """Join a board that a test draws, a row to an argument."""
    return "".join(rows)


def search(cells, sef="center", **limits):
    return ttt.search(BOARDS[cells], getattr(ttt, sef), win=WINS[sef], **limits)


def odds(us, sef="center", **limits):
    return solver.odds(lambda cells: search(cells, sef, **limits).move, us)
