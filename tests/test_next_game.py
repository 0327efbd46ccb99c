"""Another game replaces two sections of ttt.py, and keeps the other four."""

from processes import converse, paste_game, trace

CONNECT_FOUR = '''
class Board(NamedTuple):
    """Connect Four, five wide and four high. A move is the (x, y) where a disc lands."""

    mine: frozenset = frozenset()
    theirs: frozenset = frozenset()

    def moves(self):
        taken = self.mine | self.theirs
        landings = [(x, sum((x, y) in taken for y in range(4))) for x in range(5)]
        return [] if lost(self) else [(x, y) for x, y in landings if y < 4]

    def play(self, move):
        return Board(self.theirs, self.mine | {move})

    def key(self):
        return self

    def marks(self):
        return "RY" if len(self.mine) == len(self.theirs) else "YR"

    @staticmethod
    def name(move):
        return "abcde"[move[0]]

    def picture(self):
        discs = {cell: mark for mark, cells in zip(self.marks(), self) for cell in cells}
        return ["".join(discs.get((x, y), ".") for x in range(5)) for y in (3, 2, 1, 0)]

    def resist(self, move):
        return move


def lost(board):
    """Tell whether the side that has just moved has four in a line."""
    return any(
        all((x + n * right, y + n * up) in board.theirs for n in range(4))
        for x, y in board.theirs
        for right, up in ((1, 0), (0, 1), (1, 1), (1, -1))
    )


_SEFS = {"four": (lambda board: -50 if lost(board) else 0, 50)}
_DEFAULT_SEF = "four"
'''


def test_connect_four_keeps_the_limits_the_protocol_and_the_trace():
    command = [*paste_game(CONNECT_FOUR), "-ply", "3", "-node", "60", "-tracetree"]

    converse("NR>Ra Yb>Ra YC>Ra yb>Ra W>A NYRb>Ya Rc>Ya Rd>Ye Rf>E", command)

    text = "\n".join(trace())
    for expected in [
        "new game: we are R; a win scores +50",
        "  Ra = 0\n  | Ya = 0\n  | | Ra = 0\n",
        "  a a b (best so far: pass unfinished)\n  stopped: node limit; nodes: 60; chose a\n",
        "  stopped: ply limit; ",
        "R....\nR....\nRY...\nRYY..\ngame over: R wins\nsent Ra\n",
        "legal moves: Ra Rb Rc Rd Re\n",
    ]:
        assert expected in text
