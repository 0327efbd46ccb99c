"""Play two tic-tac-toe commands against each other, once in each colour.

Each game has new processes. A player forfeits if it sends E, moves illegally,
dies or stays silent. The referee is stricter than ttt about letter case and
blank lines: a move in lower case, or a blank line, forfeits too.
"""

import argparse
import contextlib
import os
import select
import shlex
import signal
import subprocess
import sys
import time

SQUARES = [column + row for row in "123" for column in "ABC"]
LINES = (
    [{column + row for column in "ABC"} for row in "123"]
    + [{column + row for row in "123"} for column in "ABC"]
    + [{"A1", "B2", "C3"}, {"C1", "B2", "A3"}]
)
OPPONENT = {"X": "O", "O": "X"}
TIMEOUT = 30  # Seconds for one reply.
LONGEST_REPLY = 1024  # Bytes.
HARMLESS_SIGNALS = ["CHLD", "CONT", "URG", "WINCH", "TSTP", "TTIN", "TTOU"]
UNCATCHABLE_SIGNALS = ["KILL", "STOP", "SEGV", "BUS", "FPE", "ILL"]  # In Python, at least.
ENDING_SIGNALS = {n for n in range(1, signal.NSIG) if signal.getsignal(n) is not None} - {
    getattr(signal, "SIG" + name) for name in HARMLESS_SIGNALS + UNCATCHABLE_SIGNALS
}


class ForfeitError(Exception):
    """A player broke the rules, in the way given."""


class Player:
    """A running command, spoken to a line at a time with its stdin held open."""

    def __init__(self, command, timeout=TIMEOUT, **popen_options):
        self.timeout = timeout
        self.unread = b""
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,  # So that its children can be killed with it.
            **popen_options,
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        with self.process, contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)

    def send(self, message):
        line = message if isinstance(message, bytes) else message.encode()
        with contextlib.suppress(BrokenPipeError):  # The next receive() reports a death.
            self.process.stdin.write(line + b"\n")

    def receive(self):
        deadline = time.monotonic() + self.timeout
        while b"\n" not in self.unread:
            if len(self.unread) > LONGEST_REPLY:
                raise ForfeitError("sent an endless line")
            wait = max(0, deadline - time.monotonic())
            if not select.select([self.process.stdout], [], [], wait)[0]:
                raise ForfeitError(f"was silent for {self.timeout:g} s")
            chunk = self.process.stdout.read(LONGEST_REPLY)
            if not chunk:
                raise ForfeitError("died")
            self.unread += chunk
        line, self.unread = self.unread.split(b"\n", 1)
        return line.decode("latin-1")

    def ask(self, message):
        self.send(message)
        return self.receive()

    def quit(self):
        """Send Q, and give the player a moment to finish its trace."""
        self.send("Q")
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(min(self.timeout, 2))


class Game:
    """One game's moves and result."""

    def __init__(self):
        self.moves = []
        self.marks = {}
        self.winner = None
        self.result = None

    def play(self, mark, move):
        if move == "E":
            raise ForfeitError("sent E")
        square = move[1:]
        if move[:1] != mark or square not in SQUARES or square in self.marks:
            raise ForfeitError(f"sent the illegal move {move!a}")
        self.moves.append(move)
        self.marks[square] = mark
        held = {square for square in self.marks if self.marks[square] == mark}
        if any(line <= held for line in LINES):
            self.winner, self.result = mark, f"{mark} wins"
        elif len(self.marks) == len(SQUARES):
            self.result = "draw"

    def __str__(self):
        rows = [
            f"{row} " + " ".join(self.marks.get(column + row, ".") for column in "ABC")
            for row in "123"
        ]
        return "\n".join([" ".join(["moves:", *self.moves]), "  A B C", *rows, self.result])


def play_game(x_player, o_player):
    """Referee one game, and tell both players how it ended."""
    players = {"X": x_player, "O": o_player}
    game, mark, message = Game(), "X", "NX"
    try:
        while not game.result:
            move = players[mark].ask(message).strip()
            game.play(mark, move)
            mark, message = OPPONENT[mark], "NO" + move if message == "NX" else move
        players[mark].send(message)  # The last move, which has no reply.
    except ForfeitError as fault:
        game.winner = OPPONENT[mark]
        game.result = f"{game.winner} wins by forfeit: {mark} {fault}"
        players.pop(mark).send("L")
    if game.winner:  # The handout has no message for a draw.
        for mark, player in players.items():
            if not acknowledges(player, "W" if mark == game.winner else "L"):
                game.result += f" ({mark} did not acknowledge)"
    return game


def acknowledges(player, verdict):
    try:
        return player.ask(verdict).strip() == "A"
    except ForfeitError:
        return False


def play_match(commands, timeout):
    """Play both colours with new processes, so that one fault costs one game."""
    wins = [0, 0]
    for x, o in (0, 1), (1, 0):
        with contextlib.ExitStack() as stack:
            hold_signals()
            players = [
                stack.enter_context(Player(commands[n], timeout, preexec_fn=admit_signals))
                for n in (x, o)
            ]
            admit_signals()
            game = play_game(*players)
            for player in players:
                player.quit()
            hold_signals()
        admit_signals()
        print(f"X: {name(commands[x])}\nO: {name(commands[o])}\n{game}\n", flush=True)
        if game.winner:
            wins[x if game.winner == "X" else o] += 1
    first, second = map(name, commands)
    print(
        f"score: {wins[0]} for {first}, {wins[1]} for {second}, {2 - sum(wins)} drawn", flush=True
    )


def hold_signals():
    """Put signals off while players are started or killed, or one could be left running."""
    signal.pthread_sigmask(signal.SIG_BLOCK, ENDING_SIGNALS)


def admit_signals():
    signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDING_SIGNALS)


def unwind(number, frame):
    """Exit by an exception, which kills the players on its way out."""
    for other in ENDING_SIGNALS:  # A second exception could skip a kill.
        signal.signal(other, lambda number, frame: None)
    sys.exit(128 + number)


def name(words):
    return " ".join(words).encode("ascii", "backslashreplace").decode()


def command(text):
    words = shlex.split(text)
    if not words:
        raise ValueError(text)
    return words


def seconds(text):
    if not 0 < float(text) <= 86400:
        raise ValueError(text)
    return float(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=command, help="a command in quotes, as in './ttt -ply 2'")
    parser.add_argument("second", type=command, help="its opponent")
    parser.add_argument(
        "--timeout", type=seconds, default=TIMEOUT, help="seconds a reply (default %(default)s)"
    )
    options = parser.parse_args()
    for number in ENDING_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # As SIGHUP is under nohup.
            signal.signal(number, unwind)
    try:
        play_match([options.first, options.second], options.timeout)
    except BrokenPipeError:  # The reader has gone. Python would try the write again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        parser.error(str(error))
    finally:
        hold_signals()  # An exception during Python's shut-down would print a traceback.
    return 0


if __name__ == "__main__":
    sys.exit(main())
