import re

import pytest

from positions import search, turn
from processes import SHIM, TRACE, run, trace
from solver import EMPTY, SQUARES


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("-ply 0 -node 0 -sef center -search alphabeta", {}),
        ("-sef endgame", {"sef": "endgame"}),
        ("-sef squeezeplay", {"sef": "squeezeplay"}),
        ("-ply 2 -node 500", {"ply": 2}),
        ("-ply 7 -node 12", {"node": 12}),
        ("-search minimax -ply 3", {"prune": False, "ply": 3}),
    ],
)
def test_options_reach_the_search(flags, settings):
    move, nodes = turn(EMPTY, **settings), search(EMPTY, **settings).nodes
    assert run([*SHIM, *flags.split()]) == (0, f"X{SQUARES[move]}\n", "")
    assert any(f"; nodes: {nodes};" in line for line in trace())


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("-ply -1", "-ply takes a whole number, 0 or more, not '-1'"),
        ("-ply 1.5", "-ply takes a whole number"),
        ("-ply", "-ply takes a whole number"),
        ("-node x", "-node takes a whole number, 0 or more, not 'x'"),
        ("-node \N{SUPERSCRIPT TWO}", "-node takes a whole number"),
        ("-sef bogus", "-sef takes endgame|center|squeezeplay, not 'bogus'"),
        ("-sef", "-sef takes endgame|center|squeezeplay"),
        ("-search", "-search takes alphabeta|minimax"),
        ("-bogus", "unknown option '-bogus'"),
        ("-p 2", "unknown option '-p'"),
        ("--P 2", "unknown option '--P'"),
        ("---ply 2", "unknown option '---ply'"),
        ("ply 2", "unknown option 'ply'"),
        ("--Sef Centre", "--Sef takes endgame|center|squeezeplay, not 'Centre'"),
        ("-PLY --Node", "-PLY takes a whole number, 0 or more, not '--Node'"),
    ],
)
def test_a_bad_option_exits_2_and_says_what_it_takes(flags, complaint):
    status, replies, errors = run([*SHIM, *flags.split()])
    assert (status, replies) == (2, "")
    assert errors.startswith(f"ttt: {complaint}")
    assert "usage: ttt" in errors
    assert not TRACE.exists()


@pytest.mark.parametrize("spell", [str.upper, str.title, lambda flags: flags.replace("-", "--")])
def test_dashes_and_letter_case_make_no_difference(spell):
    flags = "-ply 2 -node 50 -sef endgame -search minimax -tracetree"
    assert run([*SHIM, *spell("-traceoff").split()]) == (0, "XB2\n", "")
    assert not TRACE.exists()
    assert run([*SHIM, *spell(flags).split()]) == (0, "XB2\n", "")
    assert f"options: {flags}" in trace()


@pytest.mark.parametrize("flag", ["-h", "--H", "-help", "--Help", "-ply 2 -h -traceoff"])
def test_help_explains_every_option_and_advises_a_limit_for_minimax(flag):
    status, text, errors = run([*SHIM, *flag.split()])
    assert (status, errors) == (0, "")
    for option in "-ply", "-node", "-sef", "-search", "-traceoff", "-tracetree":
        assert f"\n  {option} " in text
    assert "1,290,105" in text
    assert not TRACE.exists()


def test_every_flag_and_value_that_the_usage_offers_is_accepted():
    offers = re.findall(r"\[(\S+?)(?: (\S+))?\]", run([*SHIM, "-bogus"])[2])
    assert len(dict(offers)) == 7
    for flag, values in offers:
        for value in values.replace("N", "2").split("|"):
            status, _, errors = run([*SHIM, flag, *value.split()], b"Q\n")
            assert (status, errors) == (0, "")


def test_the_example_messages_in_the_help_play():
    _usage, introduction, _options = run([*SHIM, "-h"])[1].split("\n\n")
    capitals = re.findall(r"\b[A-Z][A-Z\d]*\b", introduction)
    messages = [word for word in capitals if word not in {"X", "O", *SQUARES}]
    replies = run(SHIM, "\n".join(messages).encode())[1]
    assert [reply[0] for reply in replies.split()] == ["X", "O", "O"]
    assert trace()[-1] == "exit: told to quit"
