"""The search on tic-tac-toe, against the oracle."""

import pytest

import solver
import ttt
from positions import BOARDS, UNFINISHED, WINS, drawn, odds, search
from solver import EMPTY, put

each_sef = pytest.mark.parametrize("sef", WINS)
both_searches = pytest.mark.parametrize("prune", [True, False])
SAMPLE = UNFINISHED[::37]


class Watched:
    """A board that logs the path to every position that the search reaches."""

    def __init__(self, board, log, path=()):
        self.board, self.log, self.path = board, log, path
        self.moves, self.key = board.moves, board.key

    def play(self, move):
        self.log.append((*self.path, move))
        return Watched(self.board.play(move), self.log, self.log[-1])

    def __hash__(self):
        return hash(self.board)

    def __eq__(self, other):
        return self.board == other.board


def watch(cells, **limits):
    log = []
    root = Watched(BOARDS[cells], log)
    return ttt.search(root, lambda position: ttt.center(position.board), win=100, **limits), log


def assert_line_is_playable(cells, result):
    assert result.line[0] == result.move
    for square in result.line:
        assert square in solver.legal_moves(cells)
        cells = put(cells, square)


@each_sef
def test_without_limits_it_takes_the_soonest_win_or_the_latest_loss(sef):
    for cells in UNFINISHED:
        result = search(cells, sef)
        assert -solver.outlook(put(cells, result.move)) == solver.outlook(cells), cells
        assert result.value == solver.minimax(cells, getattr(solver, sef), 9), cells
        assert_line_is_playable(cells, result)


@each_sef
def test_at_each_ply_limit_value_and_move_match_fixed_depth_minimax(sef):
    oracle = getattr(solver, sef)
    for cells in UNFINISHED:
        for ply in range(1, 10):
            result = search(cells, sef, ply=ply)
            of_move = -solver.minimax(put(cells, result.move), oracle, ply - 1)
            assert result.value == of_move == solver.minimax(cells, oracle, ply), (cells, ply)


@each_sef
def test_pruning_changes_neither_move_nor_value(sef):
    for cells in SAMPLE:
        plain, pruned = (search(cells, sef, ply=4, prune=prune) for prune in (False, True))
        assert (plain.move, plain.value) == (pruned.move, pruned.value)
        assert plain.nodes >= pruned.nodes


@both_searches
@pytest.mark.parametrize("ply", [0, 1, 2, 3])
def test_neither_ceiling_is_passed_and_every_budget_yields_a_legal_move(ply, prune):
    for cells in SAMPLE:
        for node in 1, 2, 3, 8, 9, 10, 20, 57, 200:
            result, log = watch(cells, ply=ply, node=node, prune=prune)
            assert result.nodes == len(log) <= node
            assert result.depth <= max(map(len, log)) <= (ply or 9)
            assert_line_is_playable(cells, result)


def test_plain_minimax_visits_every_node_of_every_pass():
    result, log = watch(EMPTY, ply=3, prune=False)
    assert result.nodes == len(log) == 9 + 81 + 585


def test_plain_minimax_takes_as_many_nodes_as_the_help_says():
    assert search(EMPTY, prune=False).nodes == 1_290_105


def test_one_node_considers_one_move_and_plays_it():
    assert search(EMPTY, node=1) == ttt.Result(move=4, value=3, depth=0, nodes=1, line=(4,))


def test_a_pass_that_uses_the_last_node_counts_as_finished():
    assert [search(EMPTY, node=node).depth for node in (8, 9, 10)] == [0, 1, 1]


@both_searches
def test_each_position_first_tries_the_move_that_was_best_there(prune):
    cells = drawn("X.O", ".O.", "..X")
    expected = search(cells, ply=2, prune=prune)
    _, log = watch(cells, ply=3, prune=prune)
    assert log[expected.nodes : expected.nodes + 2] == [expected.line[:1], expected.line]


def test_it_does_not_play_a_move_that_it_has_just_seen_lose():
    cells = drawn("X.O", ".X.", "..O")
    result, log = watch(cells, node=20)
    seen_to_lose = {
        path[0]
        for path in log
        if len(path) == 2 and solver.has_line(put(put(cells, path[0]), path[1]), "O")
    }
    assert seen_to_lose
    assert result.move not in seen_to_lose
    assert result.value > -100


def test_it_stops_deepening_at_a_proved_win_or_loss_or_the_end_of_the_tree():
    for cells, value, depth in [
        (drawn("XX.", "OO.", "..."), 1, 1),
        (drawn("XX.", "OXO", "..."), -1, 2),
        (drawn("XOX", "XO.", "OX."), 0, 2),
    ]:
        result = search(cells, "endgame")
        assert (result.value, result.depth) == (value, depth), cells


@pytest.mark.parametrize("limit", ["ply", "node", "seconds"])
def test_a_negative_limit_is_refused(limit):
    with pytest.raises(ValueError, match=limit):
        search(EMPTY, **{limit: -1})


@pytest.mark.parametrize("win", [0, -1, float("nan")])
def test_a_win_that_is_not_above_0_is_refused(win):
    with pytest.raises(ValueError, match="win must be above 0"):
        ttt.search(ttt.Board(), ttt.center, win=win)


def test_a_finished_game_is_refused():
    with pytest.raises(ValueError, match="game is over"):
        search(drawn("XXX", "OO.", "..."))


@each_sef
def test_it_solves_the_empty_board_within_1500_nodes(sef):
    result = search(EMPTY, sef)
    assert result.depth == 9
    assert result.nodes <= 1500


@each_sef
def test_pruning_holds_the_total_over_all_positions_to_a_ceiling(sef):
    """A search can prune less elsewhere, and still take as few nodes on the empty board."""
    ceilings = {"endgame": 153_843, "center": 152_901, "squeezeplay": 149_450}
    total = sum(search(cells, sef).nodes for cells in UNFINISHED)
    assert sef in ceilings, f"give {sef} a ceiling: it takes {total:_} nodes"
    assert total <= ceilings[sef]


@pytest.mark.parametrize(("us", "least"), [("X", 0.97), ("O", 0.91)])
def test_by_default_it_never_loses_and_mostly_beats_random_play(us, least):
    win, loss = odds(us)
    assert loss == 0
    assert win >= least


@pytest.mark.parametrize(
    ("sef", "ply", "node"),
    [("endgame", 2, 0), ("endgame", 3, 0), ("center", 2, 0), ("center", 0, 50)],
)
def test_the_odds_are_those_of_the_player_which_blocks_in_a_fork(sef, ply, node):
    _win, loss = odds("O", sef, ply=ply, node=node)
    assert f"{float(loss):.2%}" == "1.27%"


def can_lose(sef, **limits):
    return any(odds(us, sef, **limits)[1] for us in "XO")


@pytest.mark.parametrize(
    ("prune", "safe_budgets"),
    [
        (True, [*range(110, 120), 125, 150, 200, 400, 1500]),
        (False, [*range(346, 352), 375, 500, 1500]),
    ],
)
def test_the_safe_node_budget_is_the_least_that_holds_for_every_sef(prune, safe_budgets):
    assert can_lose("endgame", node=safe_budgets[0] - 1, prune=prune)
    for node in safe_budgets:
        assert not any(can_lose(sef, node=node, prune=prune) for sef in WINS), node


def test_four_plies_are_the_fewest_that_are_safe_for_every_sef():
    assert can_lose("center", ply=3)
    assert not any(can_lose(sef, ply=ply) for sef in WINS for ply in range(4, 10))
