"""Strength, speed and memory, each beside its yardstick in one run. Run by `tox -e bench`."""

import gc
import os
import platform
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from importlib.metadata import version
from unittest import mock

import chess

import common
import positions
import student_code
import ttt
from chess_example import MATE, Board, evaluate
from processes import SHIM
from solver import EMPTY

LIMITS = [{"ply": 1}, {"ply": 2}, {"ply": 3}, {"ply": 4}, {"node": 10}, {"node": 50}, {}]
RUNS = 21
TIMED = "import time; {}; start = time.perf_counter(); {}; print(time.perf_counter() - start)"
OUR_SEARCH = TIMED.format("import ttt", "ttt.search(ttt.Board(), ttt.center, win=100)")
PEER_SEARCH = TIMED.format(
    "import pyspiel; from open_spiel.python.algorithms import minimax; "
    "game = pyspiel.load_game('tic_tac_toe')",
    "minimax.alpha_beta_search(game)",
)


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def fastest(runs, *measures):
    """Take the measures in turn and keep each one's best: a busy machine only adds time."""
    return [min(column) for column in zip(*([f() for f in measures] for _ in range(runs)))]


def verdict(met, target):
    return f"(target {target}: {'met' if met else 'MISSED'})"


def against_open_spiel(folder):
    def run(*command):
        return subprocess.check_output(command, input=b"NX\nQ\n", cwd=folder)

    def first_search(script):
        return lambda: float(run(sys.executable, "-c", script))

    def whole_process(*command):
        return lambda: seconds(run, *command)

    for name, target, ours, peer in [
        ("first search", 5, first_search(OUR_SEARCH), first_search(PEER_SEARCH)),
        (
            "whole process",
            1.5,
            whole_process(*SHIM),
            whole_process(sys.executable, "-c", PEER_SEARCH),
        ),
    ]:
        our_time, peer_time = fastest(RUNS, ours, peer)
        ratio = peer_time / our_time
        print(
            f"{name}: {our_time * 1000:.1f} ms, OpenSpiel {peer_time * 1000:.1f} ms, "
            f"{ratio:.1f} times faster {verdict(ratio >= target, target)}"
        )


def nodes_to_open():
    common.variables.explored = 0
    student_code.abprun_tictactoe([0] * 9, common.X)
    textbook = common.variables.explored - 1  # The lab counts the root, and the player does not.
    print(
        f"first search: {positions.search(EMPTY).nodes:,} nodes, textbook alpha-beta {textbook:,}"
    )


def lab():
    def solve():
        student_code.minmax_tictactoe([0] * 9, 1)

    def calls_alone():
        for board in boards:
            common.game_status(board)

    boards, game_status = [], common.game_status
    with mock.patch.object(common, "game_status", lambda b: boards.append(b) or game_status(b)):
        solve()
    whole, alone = fastest(5, lambda: seconds(solve), lambda: seconds(calls_alone))
    print(
        f"lab minimax, empty board: {whole:.2f} s, {whole / alone:.1f} times "
        f"its {len(boards):,} game_status calls alone"
    )


def peak_bytes(function):
    gc.collect()  # Empties Python's free lists, whose reuse tracemalloc would not see.
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def chess_scaling():
    budgets = 20_000, 200_000
    opening = Board(chess.Board())
    searches = [partial(ttt.search, opening, evaluate, win=MATE, node=nodes) for nodes in budgets]
    times = fastest(3, *(partial(seconds, search) for search in searches))
    peaks = [peak_bytes(search) for search in searches]  # Apart, as tracing slows the search.
    for nodes, elapsed, peak in zip(budgets, times, peaks):
        print(f"chess, {nodes:,} nodes: {nodes / elapsed:,.0f} a second, peak {peak / 1e6:.1f} MB")
    for name, (small, large) in ("time", times), ("memory", peaks):
        ratio = large / small
        print(f"ten times the nodes: {ratio:.1f} times the {name} {verdict(ratio <= 15, 15)}")


def strength():
    print("The odds are exact, and against an opponent who picks a legal move at random.\n")
    print("| SEF | limit | nodes, first move | as X: win | loss | as O: win | loss |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for sef in positions.WINS:
        for limit in LIMITS:
            flag = " ".join(f"-{name} {value}" for name, value in limit.items()) or "none"
            nodes = positions.search(EMPTY, sef, **limit).nodes
            chances = [chance for us in "XO" for chance in positions.odds(us, sef, **limit)]
            cells = " | ".join(f"{float(chance):.2%}" if chance else "0" for chance in chances)
            print(f"| {sef} | {flag} | {nodes:,} | {cells} |")


def main():
    strength()
    print(flush=True)  # Even in a pipe, the table does not wait for the timings.
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, OpenSpiel {version('open_spiel')}, "
        f"python-chess {version('chess')}"
    )
    with tempfile.TemporaryDirectory() as folder:
        against_open_spiel(folder)
    nodes_to_open()
    lab()
    chess_scaling()


if __name__ == "__main__":
    main()
