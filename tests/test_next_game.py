"""Another game replaces two sections of ttt.py, and keeps the other four."""

import pytest

from processes import converse, paste_game, trace, traces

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


COINS = '''
class Board(NamedTuple):
    """Take a coin from either end of a row. The richer side wins, and scores its lead.

    The sides are First and Second. Unlike in tic-tac-toe, the last mover can lose, and a
    decided game scores beyond `win`.
    """

    row: tuple = (1, 6, 2, 3)
    lead: int = 0

    def moves(self):
        return ["left", "right"][: len(self.row)]

    def play(self, move):
        rest = self.row[1:] if move == "left" else self.row[:-1]
        coin = sum(self.row) - sum(rest)
        return Board(rest, -(self.lead + coin))

    def key(self):
        return self

    def marks(self):
        return "SF" if len(self.row) % 2 else "FS"

    name = staticmethod(str)

    def picture(self):
        return [str(self)]

    def resist(self, move):
        return self.moves()[-1]


_SEFS = {"lead": (lambda board: 0 if board.row else board.lead, 1)}
_DEFAULT_SEF = "lead"
'''


@pytest.mark.parametrize(
    ("flags", "script", "winner"),
    [
        ("", "NF>Fright Sleft>Fleft Sleft", "F"),
        ("-ply 1", "NF>Fleft Sleft>Fleft Sleft", "S"),
        ("", "NSFright>Sright Fright>Sleft", "F"),
        ("", "NSFleft>Sleft Fright>Sleft", "S"),
    ],
)
def test_the_richer_side_wins_whether_or_not_it_moves_last(flags, script, winner):
    converse(script, paste_game(COINS) + flags.split())
    assert f"game over: {winner} wins" in trace()


@pytest.mark.parametrize("win", [1, 0.25])
@pytest.mark.parametrize(
    ("opening", "sign", "proved", "winner"),
    [("left", "+", "win", "S"), ("right", "-", "loss", "F")],
)
def test_the_smallest_lead_decides_the_game_for_either_side(win, opening, sign, proved, winner):
    two_coins = COINS.replace("(1, 6, 2, 3)", f"({win}, {2 * win})")
    least_win = f'_SEFS = {{"lead": (_SEFS["lead"][0], {win})}}'
    converse(f"NSF{opening}>Sleft", paste_game(two_coins + least_win))
    assert f" {sign}{win}  left\n  stopped: {proved} proved;" in "\n".join(trace())
    assert f"game over: {winner} wins" in trace()


def test_a_score_above_win_ends_the_search():
    converse("NSFleft>Sleft", [*paste_game(COINS), "-tracetree"])
    assert "  | | Sleft = +4\n  cut-off: 1 skipped\n" in "\n".join(trace())
    assert "  stopped: win proved; nodes: 12; chose left" in trace()


def test_a_score_below_minus_win_is_a_proved_loss_and_is_resisted():
    converse("NSFright>Sright", [*paste_game(COINS), "-tracetree"])
    expected = """
  Sright <= -6
  | Fleft >= +4
  | | Sleft = +4
  | Fright <= -6
  | | Sleft = -6
  depth   nodes  score  expected line
      3       8     -6  left left left
  stopped: loss proved; nodes: 15; chose right, to resist, though every move loses
"""
    assert expected in "\n".join(trace())


def test_minimax_plays_a_board_that_has_no_key():
    command = [*paste_game(COINS + "del Board.key"), "-search", "minimax", "-tracetree"]
    converse("NF>Fright Sleft>Fleft Sleft", command)


@pytest.mark.parametrize("number", ["fractions.Fraction", "decimal.Decimal"])
def test_scores_need_not_be_ints_or_floats(number):
    in_sevenths = f"""
import decimal, fractions
whole, seventh = _SEFS["lead"][0], {number}(1) / 7
_SEFS = {{"lead": (lambda board: whole(board) * seventh, seventh)}}
"""
    converse("NSFleft>Sleft Fright>Sleft", [*paste_game(COINS + in_sevenths), "-tracetree"])
    assert {"  Sleft = +0.571", "game over: S wins"} <= set(trace())


def test_scores_from_an_enum_play_and_trace_as_plain_ints_do():
    as_members = """
import enum
whole = _SEFS["lead"][0]
Score = enum.Enum("Score", {f"LEAD_{n}": n for n in range(-12, 13)}, type=int)
_SEFS = {"lead": (lambda board: Score(whole(board)), Score(1))}
"""
    for game in COINS, COINS + as_members:
        converse("NSFleft>Sleft Fright>Sleft", [*paste_game(game), "-tracetree"])
    plain, members = traces().values()
    assert members[1:] == plain[1:]  # The first line holds the time.
