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


def turn(cells, sef="center", **limits):
    """Return the square that the player sends, having checked that its trace names the same."""
    player = ttt._Player(ttt._Trace(None, print), trace_tree=False, sef=sef, **limits)
    name = player.take_turn(BOARDS[cells])[1:]
    assert f"; chose {name}" in "\n".join(player.trace.lines)
    return solver.SQUARES.index(name)


def odds(us, sef="center", **limits):
    """Return the player's chances (win, loss). In a fork, its move may not be the search's."""
    return solver.odds(lambda cells: turn(cells, sef, **limits), us)
