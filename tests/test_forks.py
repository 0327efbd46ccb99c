"""Facing two threats, the player blocks one as a person would."""

import pytest

import solver
from positions import BOARDS, UNFINISHED, WINS, search, turn
from processes import SHIM, converse, trace
from solver import OTHER, to_move, winning_squares

each_sef = pytest.mark.parametrize("sef", WINS)
both_searches = pytest.mark.parametrize("prune", [True, False])
FORKS = [cells for cells in UNFINISHED if solver.squeezeplay(cells) == -1]


def threats(cells):
    return winning_squares(cells, OTHER[to_move(cells)])


@each_sef
@both_searches
@pytest.mark.parametrize("ply", [0, 2, 3])
def test_every_fork_is_blocked(sef, prune, ply):
    assert len(FORKS) == 508
    for cells in FORKS:
        assert turn(cells, sef, ply=ply, prune=prune) in threats(cells), cells


@both_searches
def test_under_a_node_limit_it_blocks_once_the_loss_is_proved_and_no_sooner(prune):
    for cells in FORKS:
        proof = search(cells, prune=prune).nodes
        assert turn(cells, "center", node=proof, prune=prune) in threats(cells), cells
        too_few = {"node": proof - 1, "prune": prune}
        assert turn(cells, "center", **too_few) == search(cells, **too_few).move, cells


@each_sef
@pytest.mark.parametrize("ply", [0, 1, 2])
def test_the_choice_of_the_search_stands_unless_it_ignores_a_fork_that_it_saw(sef, ply):
    for cells in UNFINISHED:
        chosen = search(cells, sef, ply=ply).move
        if ply == 1 or cells not in FORKS or chosen in threats(cells):
            assert turn(cells, sef, ply=ply) == chosen, cells


def test_resist_changes_only_a_move_that_ignores_a_fork():
    for cells in UNFINISHED:
        board, blocks = BOARDS[cells], threats(cells)
        for move in board.moves():
            ignores_fork = len(blocks) > 1 and move not in blocks
            expected = min(blocks, key=board.moves().index) if ignores_fork else move
            assert board.resist(move) == expected, cells


@pytest.mark.parametrize("flags", [[], ["-tracetree"]])
def test_the_trace_says_why_it_blocked(flags):
    converse("NOXA1>OB2 XC3>OC1 XA3>OA2", [*SHIM, "-ply", "2", *flags])
    last_stop = [line for line in trace() if line.startswith("  stopped: ")][-1]
    assert last_stop.endswith("; chose A2, to resist, though every move loses")
