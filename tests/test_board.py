import pytest

import solver
import ttt
from positions import BOARDS, UNFINISHED, WINS, drawn

# The side to move holds the top row. Play never gets here, so BOARDS has no such board.
ALREADY_WON = ttt.Board(mine=0o007, theirs=0o030)


def test_every_legal_position_is_a_distinct_board():
    assert len(set(BOARDS.values())) == len(BOARDS) == 5478
    assert len(UNFINISHED) == 4520


def test_moves_are_the_legal_ones_with_centre_then_corners_then_edges():
    for cells, board in BOARDS.items():
        legal = solver.legal_moves(cells)
        assert list(board.moves()) == [n for n in (4, 0, 2, 6, 8, 1, 3, 5, 7) if n in legal]


def test_there_are_no_moves_when_the_side_to_move_has_won():
    assert ALREADY_WON.moves() == ()


def test_boards_share_a_key_exactly_when_they_are_symmetric():
    def images(cells):
        for _ in range(4):
            cells = "".join(cells[n] for n in (6, 3, 0, 7, 4, 1, 8, 5, 2))
            yield cells
            yield cells[6:] + cells[3:6] + cells[:3]

    by_key = {}
    for cells, board in BOARDS.items():
        by_key.setdefault(board.key(), set()).add(cells)
    assert len(by_key) == 765
    for cells, board in BOARDS.items():
        assert by_key[board.key()] == set(images(cells))


def test_marks_names_and_pictures_match_the_oracle():
    assert [ttt.Board.name(square) for square in range(9)] == solver.SQUARES
    for cells, board in BOARDS.items():
        assert board.marks() == solver.to_move(cells) + solver.OTHER[solver.to_move(cells)]
        assert "".join(board.picture()).replace(" ", "") == "ABC1{}{}{}2{}{}{}3{}{}{}".format(
            *cells
        )


@pytest.mark.parametrize("move", [4, 9, -1, "B1", None, 0.5])
def test_an_illegal_move_is_refused(move):
    with pytest.raises(ValueError, match="not a legal move"):
        ttt.Board().play(4).play(move)


class Contagious(int):
    """Like numpy's integers, it passes its type on to what is computed from it."""

    def __rlshift__(self, other):
        return Contagious(other << int(self))

    def __or__(self, other):
        return Contagious(int(self) | int(other))

    __ror__ = __or__


class OnlyAnIndex:
    def __index__(self):
        return 1


@pytest.mark.parametrize(
    ("board", "move"),
    [
        (ttt.Board(), Contagious(1)),
        (ttt.Board(), OnlyAnIndex()),
        (ttt.Board(), True),
        (ttt.Board(Contagious(0), Contagious(0)), 1),
    ],
)
def test_any_integer_type_is_a_move_and_leaves_no_mark(board, move):
    ttt.Board.play.cache_clear()
    for after in board.play(move), ttt.Board().play(1):
        assert after == (0, 0b10)
        assert {type(squares) for squares in after} == {int}


def test_the_tests_and_the_bench_cover_every_sef_that_the_player_offers():
    wins = {sef: win for sef, (_function, win) in ttt._SEFS.items()}
    assert wins == WINS, "add each SEF to WINS in tests/positions.py, and to tests/solver.py"


@pytest.mark.parametrize("sef", WINS)
def test_each_sef_has_its_defined_value_on_every_position(sef):
    for cells, board in BOARDS.items():
        assert getattr(ttt, sef)(board) == getattr(solver, sef)(cells), cells


@pytest.mark.parametrize(("sef", "win"), WINS.items())
def test_each_sef_gives_its_win_score_when_the_side_to_move_has_won(sef, win):
    assert getattr(ttt, sef)(ALREADY_WON) == win


def test_center_keeps_its_sum_on_a_drawn_board():
    assert ttt.center(BOARDS[drawn("XOX", "OXX", "OXO")]) == 6 - 9


def test_squeezeplay_counts_one_square_once_though_it_ends_two_lines():
    assert ttt.squeezeplay(BOARDS[drawn(".XX", "XOO", "XOO")]) == 0
