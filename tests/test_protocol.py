"""The protocol, over real pipes. With -node 1 we take the first free square in move order."""

import pytest

from processes import LAUNCHERS, SHIM, converse, run
from solver import SQUARES

PREDICTABLE = [*SHIM, "-node", "1"]
WE_WIN = "NX>XB2 OB1>XA1 OA2>XC1 OC2>XA3"
WE_LOSE = "NOXA3>OB2 XB3>OA1 XC3"
WE_LOSE_LAST = "NOXA1>OB2 XC1>OA3 XC3>OB1 XB3>OA2 XC2"
THEY_DRAW = "NOXB1>OB2 XA1>OC1 XA3>OC3 XC2>OA2 XB3"
STATES = {"fresh": "", "as X": "NX>XB2", "as O": "NOXA1>OB2", "won": WE_WIN, "failed": "?>E"}
in_every_state = pytest.mark.parametrize("state", STATES.values(), ids=STATES)


@pytest.mark.parametrize("command", LAUNCHERS.values(), ids=LAUNCHERS)
def test_each_reply_arrives_while_stdin_is_still_open(command):
    converse("NX>XB2 OB1>XA1 OC3>XA3 OA2>XC1 W>A", command)


def test_it_answers_every_opening():
    converse(" ".join(f"NOX{name}>{'OA1' if name == 'B2' else 'OB2'}" for name in SQUARES))


@pytest.mark.parametrize("game", [WE_LOSE, WE_LOSE_LAST, THEY_DRAW])
def test_a_move_that_ends_the_game_gets_no_reply(game):
    converse(f"{game} NX>XB2 {game} L>A", PREDICTABLE)


@in_every_state
@pytest.mark.parametrize("verdict", "WLDT")
def test_a_verdict_is_acknowledged_and_ends_the_game(state, verdict):
    converse(f"{state} {verdict}>A OC3>E {state} {verdict}>A XC3>E", PREDICTABLE)


@in_every_state
def test_a_new_game_can_start_at_any_time(state):
    converse(f"{state} {WE_WIN} {state} {WE_LOSE}", PREDICTABLE)


@in_every_state
def test_echoes_get_no_reply(state):
    converse(f"{state} A E NX>XB2", PREDICTABLE)


def test_the_game_goes_on_after_an_echoed_a_but_not_after_an_echoed_e():
    converse("NX>XB2 A OB1>XA1 E OC3>E")


@in_every_state
def test_q_and_the_end_of_input_exit_quietly(state):
    converse(state, PREDICTABLE)
    messages = "".join(step.partition(">")[0] + "\n" for step in state.split())
    status, replies, errors = run(PREDICTABLE, messages.encode())
    assert (status, replies.count("\n"), errors) == (0, state.count(">"), "")


def test_nothing_after_q_is_read():
    assert run(SHIM, b"Q\nNX\n") == (0, "", "")


@pytest.mark.parametrize("wrong", ["OB2", "XA1", "OD1", "OA4", "O1A", "NOOA1", "NOXD4", "?"])
def test_a_wrong_message_gets_one_e_and_ends_only_that_game(wrong):
    converse(f"NX>XB2 {wrong}>E OC3>E NX>XB2 OB1>XA1")


@pytest.mark.parametrize("state", ["", WE_WIN, WE_LOSE])
def test_a_move_with_no_game_on_gets_e(state):
    converse(f"{state} OB3>E {state} XC2>E {state} OC2>E", PREDICTABLE)
