"""The lab, against the eight boards that Northwestern CS 348 published in 2021.

The 2018 harness capped alpha-beta's counts by a different algorithm: 2 calls on
O.XXXOOX., where 2021 demands 4. No file can pass both, and ours follows the
current handout.
"""

import ast
import itertools
import shutil
import sys

import pytest

import common
import solver
from processes import ROOT, run
from student_code import abprun_tictactoe, minmax_tictactoe

both_functions = pytest.mark.parametrize("solve", [minmax_tictactoe, abprun_tictactoe])
CELL = ".XO".index


@pytest.mark.parametrize(
    ("cells", "winner", "minimax_calls", "alpha_beta_calls"),
    [
        ("O.XXXOOX.", "X", 4, 4),
        (".OX......", "X", 8232, 880),
        ("OXXOO....", "O", 27, 13),
        ("O...X....", ".", 6812, 703),
        ("XXOOXXOXO", "X", 1, 1),
        ("OXXXO.XOO", "O", 1, 1),
        (".........", ".", 549946, 18297),
        ("OOOOO.OOO", "O", 1, 1),
    ],
)
def test_the_published_winners_and_counts(cells, winner, minimax_calls, alpha_beta_calls):
    board = list(map(CELL, cells))
    for solve, calls in (minmax_tictactoe, minimax_calls), (abprun_tictactoe, alpha_beta_calls):
        common.variables.explored = 0
        assert (solve(board, 1), common.variables.explored) == (CELL(winner), calls)


@both_functions
@pytest.mark.parametrize("mark", "XO")
def test_every_board_gets_the_right_winner_and_is_left_unchanged(solve, mark, capsys):
    for cells in map("".join, itertools.product(".XO", repeat=9)):
        board = list(map(CELL, cells))
        assert solve(board, CELL(mark)) == CELL(solver.winner(cells, mark)), cells
        assert board == list(map(CELL, cells))
    assert capsys.readouterr() == ("", "")


@both_functions
def test_game_status_is_looked_up_at_each_call(solve, monkeypatch):
    monkeypatch.setattr(common, "game_status", lambda board: 2)
    assert solve([0] * 9, 1) == 2


@both_functions
@pytest.mark.parametrize("turn", [0, 3, "X", "O", None])
def test_a_turn_that_is_neither_side_is_refused(solve, turn):
    with pytest.raises(ValueError, match="turn must be"):
        solve([0] * 9, turn)


def test_the_file_runs_beside_a_common_that_has_only_game_status(tmp_path):
    shutil.copy(ROOT / "student_code.py", tmp_path)
    (tmp_path / "common.py").write_text("def game_status(board): return board[0]")
    script = """
from student_code import *
print(minmax_tictactoe([0] * 9, 1), abprun_tictactoe([0] * 9, 2))
"""
    assert run([sys.executable, "-E", "-S", "-c", script]) == (0, "1 2\n", "")


def test_the_file_imports_only_common_and_avoids_the_counter():
    source = (ROOT / "student_code.py").read_text()
    nodes = ast.walk(ast.parse(source))
    imports = [
        ast.unparse(node) for node in nodes if isinstance(node, (ast.Import, ast.ImportFrom))
    ]
    assert imports == ["import common"]
    assert "explored" not in source.lower()
    assert "variables" not in source.lower()


def test_common_offers_what_the_course_harness_uses(capsys):
    for names in common, common.constants:
        assert (names.NONE, names.X, names.O) == (0, 1, 2)
    assert [common.legend(winner) for winner in range(3)] == ["Nobody", "X", "O"]
    board = [2] * 9
    common.set_board(board, "XO .X-_?0")
    common.set_cell(board, 2, 0, common.O)
    assert board == [1, 2, 0, 0, 1, 0, 2, 0, 0]
    assert (common.get_cell(board, 0, 1), common.get_cell(board, 1, 0)) == (2, 0)
    common.print_board(board)
    assert capsys.readouterr().out == "X O .\n. X .\nO . .\n"


@pytest.mark.parametrize("cells", ["OOO...XXX", "XXX...OOO"])
def test_x_wins_if_both_sides_have_a_line(cells):
    assert common.game_status(list(map(CELL, cells))) == 1


def test_a_board_of_the_wrong_length_is_refused_and_nothing_is_lost():
    board = [1] * 9
    with pytest.raises(ValueError, match="9 characters"):
        common.set_board(board, "XO")
    assert board == [1] * 9
