"""Pipes, sockets and terminals, blocking or not, that deliver a line in any pieces."""

import io
import os
import pty
import select
import socket
import subprocess
import sys
import time
import tty
from contextlib import contextmanager
from unittest import mock

import pytest

import ttt
from processes import ROOT, SHIM, run

PAUSE = 0.05  # Seconds in which the player finds its stream empty, or full.
HUGE = b"?" * 20_000


def socket_pair():
    return [end.detach() for end in socket.socketpair()]


def terminal():
    master, slave = pty.openpty()
    tty.setraw(slave)  # Or the terminal would itself gather lines and turn CR into LF.
    return slave, master


each_stream = pytest.mark.parametrize("connect", [os.pipe, socket_pair, terminal])


@contextmanager
def player(**streams):
    with subprocess.Popen([*SHIM, "-traceoff"], bufsize=0, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def receive(descriptor, size):
    received = b""
    while len(received) < size:
        assert select.select([descriptor], [], [], 30)[0], "the player is silent"
        chunk = os.read(descriptor, size - len(received))
        assert chunk, "the player has quit"
        received += chunk
    return received


@each_stream
@pytest.mark.parametrize("blocking", [True, False])
def test_a_line_is_answered_when_its_end_arrives_and_no_sooner(connect, blocking):
    theirs, ours = connect()
    os.set_blocking(theirs, blocking)
    with player(stdin=theirs, stdout=subprocess.PIPE) as process:
        for pieces, reply in [
            ([b"NX\r"], b"XB2\n"),
            ([b"\n", b"O", b"B1", b"\n"], b"XA1\n"),
            ([b"\xef", b"\xbb\xbfOC", b"3\r"], b"XA3\n"),
            ([b"OA2".ljust(1024), b" ", b"\r\n"], b"E\n"),
        ]:
            for piece in pieces:
                time.sleep(PAUSE)
                os.write(ours, piece)
            assert receive(process.stdout.fileno(), len(reply)) == reply
        assert os.get_blocking(theirs) == blocking  # The parent shares this setting.
        os.close(ours)
        assert (process.wait(30), process.stdout.read()) == (0, b"")
    os.close(theirs)


@each_stream
def test_every_reply_reaches_a_slow_reader_of_a_non_blocking_stream(connect, tmp_path):
    ours, theirs = connect()
    os.set_blocking(theirs, False)
    (tmp_path / "messages").write_bytes(b"NOXA1\n" + b"W\n" * 50_000)
    with open("messages") as messages, player(stdin=messages, stdout=theirs) as process:
        while select.select([], [theirs], [], 0)[1] and process.poll() is None:
            time.sleep(PAUSE)
        time.sleep(PAUSE)
        assert receive(ours, 100_004) == b"OB2\n" + b"A\n" * 50_000
        assert process.wait(30) == 0
    os.close(ours)
    os.close(theirs)


def test_it_waits_for_input_without_spinning():
    script = """
import os, ttt
theirs, ours = os.pipe()
os.set_blocking(theirs, False)
pieces = [b"N", b"X\\n"]

def wait(readable, writable, exceptional):
    assert [stream.fileno() for stream in readable] == [theirs]
    os.write(ours, pieces.pop(0))

ttt.select = wait
print(next(ttt._read_lines(open(theirs, "rb"))))
"""
    # In a process of its own, so that run()'s time limit ends a spin.
    assert run([sys.executable, "-c", script], cwd=ROOT) == (0, "b'NX'\n", "")


def test_it_waits_for_room_to_write_without_spinning(monkeypatch):
    calls = mock.Mock(**{"write.side_effect": [BlockingIOError, 2]})
    monkeypatch.setattr(ttt, "os", calls)
    monkeypatch.setattr(ttt, "select", calls.select)
    assert ttt._send(sys.__stdout__, "A")
    write = mock.call.write(1, b"A\n")
    assert calls.mock_calls == [write, mock.call.select([], [sys.__stdout__], []), write]


def test_a_reply_that_goes_a_byte_at_a_time_arrives_whole(monkeypatch):
    write = os.write
    monkeypatch.setattr(os, "write", lambda descriptor, data: write(descriptor, data[:1]))
    with open("replies", "w+") as stream:
        assert ttt._send(stream, "XB2")
        stream.seek(0)
        assert stream.read() == "XB2\n"


def test_a_program_that_calls_main_may_feed_it_from_memory(monkeypatch, capfd):
    monkeypatch.setattr(sys, "argv", ["ttt"])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(HUGE + b"\nNX\nQ\nrest")))
    assert (ttt.main(), capfd.readouterr().out, sys.stdin.read()) == (0, "E\nXB2\n", "rest")


@pytest.mark.parametrize(
    ("script", "received", "printed"),
    [
        ("sys.stdin.buffer.readline(); ttt.main()", b"hi\nNX\nQ\n", "XB2\n"),
        ("ttt.main(); ttt.main()", b"NX\nQ\nNOXA1\nQ\n", "XB2\nOB2\n"),
        ("ttt.main(); print(input())", HUGE + b"\rW\r" + HUGE + b"\nQ\nrest", "E\nA\nE\nrest\n"),
    ],
    ids=["before", "between", "after"],
)
def test_main_shares_stdin_with_the_program_that_calls_it(script, received, printed, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    assert run([sys.executable, "-c", f"import sys, ttt; {script}"], received) == (0, printed, "")
