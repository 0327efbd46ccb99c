"""The search on games that are not tic-tac-toe."""

import ast
import itertools
import random
import re
import time
import tracemalloc
from collections import deque
from functools import lru_cache
from math import inf
from unittest import mock

import pytest

import ttt
from processes import ROOT

WIN = 10


class Graph:
    """A game as {state: (score for the side to move, next states)}; a move is a state."""

    def __init__(self, states, state=0):
        self.states, self.state = states, state

    def moves(self):
        return self.states[self.state][1]

    def play(self, move):
        return type(self)(self.states, move)

    def key(self):
        return self.state

    def score(self):
        return self.states[self.state][0]

    def __hash__(self):
        return hash(self.state)

    def __eq__(self, other):
        return self.state == other.state


def search(states, game=Graph, **limits):
    return ttt.search(game(states), game.score, win=WIN, **limits)


def random_states(seed, size=14, decided=(-WIN, WIN)):
    """An acyclic game whose moves skip ahead, so that states recur at different depths."""
    rng = random.Random(seed)
    states = {}
    for state in range(size):
        later = range(state + 1, min(state + 6, size))
        count = 0 if state and rng.random() < 0.15 else min(rng.randint(1, 4), len(later))
        scores = range(-4, 5) if count else [*decided, *range(-3, 4)]
        states[state] = rng.choice(scores), tuple(rng.sample(later, count))
    return states


def minimax_of(states):
    @lru_cache(maxsize=None)
    def minimax(state, depth):
        score, moves = states[state]
        return max(-minimax(move, depth - 1) for move in moves) if depth and moves else score

    return minimax


@pytest.mark.parametrize("prune", [True, False])
def test_value_and_move_match_minimax_on_random_graphs(prune):
    for seed in range(400):
        states = random_states(seed)
        minimax = minimax_of(states)
        for ply in range(len(states)):
            result = search(states, ply=ply, prune=prune)
            depth = ply or len(states)
            assert result.value == minimax(0, depth) == -minimax(result.move, depth - 1), seed
            for state, move in zip((0, *result.line), result.line):
                assert move in states[state][1]


@pytest.mark.parametrize("prune", [True, False])
@pytest.mark.parametrize("win", [WIN, inf])
def test_past_win_the_verdict_is_minimaxs_and_with_win_infinite_so_is_the_margin(win, prune):
    def capped(score):
        return max(-win, min(score, win))

    for seed in range(400):
        states = random_states(seed, decided=(-WIN - 5, -WIN - 2, -WIN, WIN, WIN + 2, WIN + 5))
        minimax = minimax_of(states)
        for ply in range(len(states)):
            result = ttt.search(Graph(states), Graph.score, win=win, ply=ply, prune=prune)
            depth = ply or len(states)
            best, played = minimax(0, depth), -minimax(result.move, depth - 1)
            assert capped(result.value) == capped(played) == capped(best), seed


class Recorder(ttt.Observer):
    """Checks each reported bound against minimax, and notes the root moves proved lost."""

    def __init__(self, minimax):
        self.minimax, self.path, self.depth, self.lost = minimax, [], 1, set()

    def enter(self, move):
        self.path.append(move)

    def leave(self, lower, upper, *, from_table=False):
        assert lower <= self.minimax(self.path[-1], self.depth - len(self.path)) <= upper
        move = self.path.pop()
        if not self.path and lower == WIN:
            self.lost.add(move)

    def end_pass(self, depth, best):
        self.depth = depth + 1


def test_under_every_budget_bounds_are_true_and_no_proved_loss_is_played():
    for seed in range(300):
        states = random_states(seed)
        minimax = minimax_of(states)
        for node in range(1, min(search(states).nodes + 1, 60)):
            seen = Recorder(minimax)
            result = search(states, node=node, observer=seen)
            assert result.move not in seen.lost or seen.lost == set(states[0][1]), (seed, node)


def test_mid_pass_it_plays_the_best_move_that_the_pass_has_finished():
    states = {
        0: (0, "abc"),
        **{"a": (-3, "A"), "b": (-2, "B"), "c": (-1, "C")},
        **{"A": (-1, ""), "B": (1, ""), "C": (5, "")},
    }
    results = [search(states, node=node) for node in (3, 4, 5, 6, 7, 8, 9)]
    assert [(result.move, result.value, result.depth) for result in results] == [
        *[("a", 3, 1)] * 2,
        *[("a", -1, 1)] * 2,
        *[("b", 1, 1)] * 2,
        ("c", 5, 2),
    ]


def test_the_last_best_move_wins_a_tie():
    states = {0: (0, "ab"), "a": (0, "c"), "b": (-1, "c"), "c": (0, "")}
    assert search(states).line == ("b", "c")


def test_a_move_proved_lost_gives_way_to_the_first_that_is_not():
    states = {0: (0, "abcd"), "z": (-WIN, "")}
    states.update(a=(WIN, ""), b=(-1, "z"), c=(-2, "z"), d=(-3, "z"))
    result = search(states, node=6)
    assert (result.move, result.value, result.depth) == ("b", 1, 1)


def test_an_unscored_move_is_better_than_a_proved_loss():
    states = {0: (2, "ab"), "a": (WIN, ""), "b": (0, "")}
    assert search(states, node=1) == ttt.Result("b", value=2, depth=0, nodes=1, line=("b",))


def test_scores_may_be_infinite_under_the_default_win():
    states = {0: (0, "a"), "a": (0, "b"), "b": (inf, "")}
    assert ttt.search(Graph(states), Graph.score) == ("a", inf, 2, 3, ("a", "b"))


def test_a_score_beyond_win_counts_as_proved():
    states = {0: (0, "ab"), "a": (WIN + 1, "b"), "b": (-WIN - 1, "a")}
    assert search(states, node=1).move == "b"
    assert search(states, ply=3).depth == 1


@pytest.mark.parametrize(("score", "skipped"), [(-WIN, [2]), (-WIN - 1, [2]), (0, [])])
def test_the_root_skips_the_moves_after_a_win(score, skipped):
    observer = mock.Mock()
    result = search({0: (0, "abaa"), "a": (0, ""), "b": (score, "")}, observer=observer)
    assert observer.cut_off.mock_calls == [mock.call(count) for count in skipped]
    assert result.nodes == 4 - sum(skipped)


@pytest.mark.parametrize("last", [-WIN, WIN], ids=["below the root", "at the root"])
def test_a_win_by_the_last_move_is_no_cut_off(last):
    observer = mock.Mock()
    search({0: (0, "ab"), "a": (0, ""), "b": (0, "c"), "c": (last, "")}, observer=observer)
    observer.cut_off.assert_not_called()


def test_a_wide_game_takes_little_memory():
    nim = {pile: (0, range(pile)) for pile in range(1001)}
    tracemalloc.start()
    ttt.search(Graph(nim, 1000), Graph.score, ply=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= 13e6


@pytest.mark.parametrize("sequence", [list, tuple, deque])
@pytest.mark.parametrize("best", [0, None, "", False, [], {}], ids=repr)
def test_moves_are_opaque_and_their_sequence_is_left_alone(best, sequence):
    class Named(Graph):
        def play(self, move):
            return Named(self.states, "good" if move is best else "bad")

    moves = sequence(["poor", best, "poor too"])
    states = {0: (0, moves), "good": (-1, moves), "bad": (1, sequence())}
    assert search(states, Named, ply=3).move is best
    assert moves == sequence(["poor", best, "poor too"])


@pytest.mark.parametrize("limits", [{}, {"ply": 5000}, {"prune": False}])
def test_a_game_that_repeats_stops_at_200_plies(limits):
    result = search({0: (0, [1]), 1: (0, [0])}, **limits)
    assert (result.move, result.depth) == (1, 200)


def test_a_table_hit_counts_as_a_node_but_is_not_searched():
    class Twins(Graph):
        def key(self):
            return str(self.state).lower()

    states = {0: (0, "aA"), "a": (0, "z"), "A": (0, "z"), "z": (0, "")}
    assert search(states, Twins).nodes == 2 + 3
    assert search(states, Twins, prune=False).nodes == 2 + 4


@pytest.mark.parametrize("limits", [{}, {"ply": 3}, {"node": 20}])
def test_minimax_needs_only_moves_and_play(limits, monkeypatch):
    states = random_states(1)
    with_key = search(states, prune=False, **limits)
    monkeypatch.delattr(Graph, "key")
    assert search(states, prune=False, **limits) == with_key


def test_only_the_first_unfinished_leaf_is_asked_for_its_moves():
    asked = []

    class Counting(Graph):
        def moves(self):
            asked.append(self.state)
            return super().moves()

    search({0: (0, "abc"), "a": (0, ""), "b": (0, "a"), "c": (0, "a")}, Counting, ply=1)
    assert [state for state in asked if state] == ["a", "b"]


@pytest.mark.parametrize(("seconds", "nodes"), [(0.001, 1), (5, 5), (12.5, 13)])
def test_no_node_starts_after_the_deadline(monkeypatch, seconds, nodes):
    now = [1000]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])

    class Slow(Graph):
        def play(self, move):
            now[0] += 1
            return super().play(move)

    endless = {0: (0, [0, 1]), 1: (0, [0, 1])}
    assert search(endless, Slow, seconds=seconds).nodes == nodes
    assert search(endless, Slow, seconds=seconds, node=3).nodes == min(nodes, 3)


def test_one_move_is_scored_even_if_time_is_up_at_once(monkeypatch):
    monkeypatch.setattr(time, "monotonic", itertools.count(step=60).__next__)
    assert search({0: (0, "ab"), "a": (-2, ""), "b": (-3, "")}, seconds=1)[:4] == ("a", 2, 0, 1)


@pytest.mark.parametrize(("seconds", "reason"), [(1, "time limit"), (600, "node limit")])
def test_under_two_budgets_the_observer_is_told_which_ran_out(monkeypatch, seconds, reason):
    monkeypatch.setattr(time, "monotonic", itertools.count(step=60).__next__)
    observer = mock.Mock()
    result = search({0: (0, [0])}, seconds=seconds, node=3, observer=observer)
    observer.stop.assert_called_once_with(reason, result)


def test_the_search_section_stands_alone_and_names_no_game():
    source = (ROOT / "ttt.py").read_text()
    imports, section = re.split(r"^# --- .*$", source, flags=re.MULTILINE)[:2]
    nodes = ast.walk(ast.parse(section))
    assert not {node.value for node in nodes if isinstance(node, ast.Constant)} & {9, 100, "X", "O"}
    lifted = {"__name__": __name__}
    exec(imports + section, lifted)
    states = random_states(1)
    assert lifted["search"](Graph(states), Graph.score, win=WIN) == search(states)
