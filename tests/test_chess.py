"""The unchanged search plays chess. Run by `tox -e chess`."""

import chess
import pytest

import ttt

# Released programs import these from here, as `tests.test_chess` or as plain `test_chess`.
# `Chess`, their name for `Board`, is here for them alone.
if __package__:
    from .chess_example import MATE, Board, Chess, evaluate, material
else:
    from chess_example import MATE, Board, Chess, evaluate, material  # noqa: F401

SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "
QUEEN_UP = "8/8/8/4k3/8/8/8/KQ6 w - - 0 1"
MIDDLEGAME = "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10"


def search(fen, **limits):
    return ttt.search(Board(chess.Board(fen)), material, win=MATE, **limits)


def after(fen, moves):
    board = chess.Board(fen)
    for move in moves:
        assert move in board.legal_moves
        board.push(move)
    return board


@pytest.mark.parametrize(
    ("fen", "mate"),
    [("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8"), ("r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1", "a8a1")],
)
def test_it_finds_a_mate_in_one(fen, mate):
    result = search(fen, ply=4)
    assert (result.move.uci(), result.value, result.depth) == (mate, MATE, 1)


def test_it_gives_up_a_rook_to_mate_in_two():
    fen = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
    result = search(fen, ply=5)
    assert (result.move.uci(), result.value, result.depth) == ("a1a6", MATE, 3)
    for reply in after(fen, [result.move]).legal_moves:
        board = after(fen, [result.move, reply])
        board.push(search(board.fen(), ply=1).move)
        assert board.is_checkmate()


@pytest.mark.parametrize("ply", [1, 2, 3])
def test_it_declines_a_capture_that_stalemates(ply):
    fen = "7k/5n2/8/8/8/1Q6/8/K7 w - - 0 1"
    assert after(fen, [chess.Move.from_uci("b3f7")]).is_stalemate()
    result = search(fen, ply=ply)
    assert not after(fen, [result.move]).is_stalemate()
    assert result.value > 0


def test_it_takes_a_hanging_queen():
    fen = "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"
    assert search(fen, ply=3).move.uci() == "f3h4"


@pytest.mark.parametrize("node", [1, 20, 21, 3000])
def test_it_keeps_to_its_node_ceiling_from_the_opening(monkeypatch, node):
    played, play = [], Board.play
    monkeypatch.setattr(Board, "play", lambda self, move: played.append(move) or play(self, move))
    result = search(chess.STARTING_FEN, node=node)
    assert result.nodes == len(played) == node
    assert after(chess.STARTING_FEN, result.line).move_stack[0] == result.move


def test_a_drawn_game_has_no_move_though_the_kings_could_walk():
    with pytest.raises(ValueError, match="game is over"):
        search("k7/8/8/8/8/8/8/K7 w - - 0 1", ply=1)


def game(moves, fen=chess.STARTING_FEN):
    board = chess.Board(fen)
    for move in moves.split():
        board.push_san(move)
    return board


def line(moves, fen=chess.STARTING_FEN):
    """Reach a position as the search does."""
    position = Board(chess.Board(fen))
    for move in game(moves, fen).move_stack:
        position = position.play(move)
    return position


def test_the_position_and_the_callers_board_leave_each_other_alone():
    board = game("Nf3 Nf6")
    position, twin = Board(board), Board(game("Nf3 Nf6"))
    position.play(position.moves()[0])
    assert (board.fen(), len(board.move_stack)) == (twin.board.fen(), 2)
    board.push_san("e4")
    assert (position, position.moves()) == (twin, twin.moves())


@pytest.mark.parametrize("sef", [material, evaluate])
def test_a_repeat_scores_0_but_only_a_third_occurrence_ends_the_game(sef):
    second, third = (line("Qb2 Kd5 Qb1 Ke5 " * times, QUEEN_UP) for times in (1, 2))
    assert (second.moves(), sef(second)) == (line("", QUEEN_UP).moves(), 0)
    assert (third.moves(), sef(third)) == ([], 0)


@pytest.mark.parametrize("sef", [material, evaluate])
def test_a_perpetual_check_is_a_draw_at_four_plies(sef):
    position = line("", "6k1/6p1/8/7Q/8/8/qr6/7K w - - 0 1")
    result = ttt.search(position, sef, win=MATE, ply=4)
    assert (result.move.uci(), result.value) == ("h5e8", 0)


@pytest.mark.parametrize(
    ("moves", "repeats"),
    [
        ("e4 Nf6 Nf3 Ng8 Ng1", True),  # No pawn could have taken en passant.
        ("e4 a6 e5 d5 " + SHUFFLE, False),  # One could.
        ("Nf3 Nf6 Rg1 Ng8 Rh1 Nf6", False),  # A right to castle has gone.
    ],
)
def test_a_repeat_needs_the_same_rights(moves, repeats):
    assert line(moves).repeated == repeats == game(moves).is_repetition(2)


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        (QUEEN_UP, "Qb2+ Kd5 Qc2 Ke5 Qb1"),  # The other side is to move.
        ("7k/8/8/1r6/8/8/1R6/7K w - - 0 1", "Ra2 Rc5 Ra5 Rc2 Rb5 Rb2"),  # The rooks have swapped.
    ],
)
def test_the_same_squares_alone_are_no_repeat(fen, moves):
    assert line(moves, fen).board.occupied == chess.Board(fen).occupied
    assert not line(moves, fen).repeated


def test_insufficient_material_is_a_draw_within_the_line():
    knight_alone = line("Nxb3", "7k/8/8/8/8/1p6/8/N6K w - - 0 1")
    assert (knight_alone.moves(), material(knight_alone)) == ([], 0)


def test_a_root_that_repeats_has_its_moves_until_the_game_is_really_over():
    assert [len(Board(game(SHUFFLE * times)).moves()) for times in range(5)] == [20] * 4 + [0]


def test_a_position_from_before_the_root_ends_the_game_only_at_its_third_occurrence():
    back = chess.Move.from_uci("f6g8")
    after_one, after_two = (Board(game(SHUFFLE * n + "Nf3 Nf6 Ng1")).play(back) for n in (0, 1))
    assert (len(after_one.moves()), after_two.moves()) == (20, [])


def test_it_does_not_trust_a_first_repeat_and_walk_into_mate():
    board = game("Rb1 Kf8 Ra1", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    result = ttt.search(Board(board), evaluate, win=MATE, node=5000)
    assert board.san(result.move) != "Kg8"
    assert result.value < 0


@pytest.mark.parametrize("sef", [material, evaluate])
def test_when_ahead_it_avoids_a_threefold_repetition(sef):
    fresh = chess.Board(QUEEN_UP)
    favourite = ttt.search(Board(fresh), sef, win=MATE, ply=1).move
    back = chess.Move(favourite.to_square, favourite.from_square)
    board = game(f"{favourite} Kd5 {back} Ke5 " * 2, QUEEN_UP)
    result = ttt.search(Board(board), sef, win=MATE, ply=1)
    assert result.move != favourite
    assert result.value >= 9


@pytest.mark.parametrize("sef", [material, evaluate])
def test_when_behind_it_takes_a_threefold_repetition(sef):
    board = game("Ka2 Ke6 Ka1 Ke5 Ka2 Ke6 Ka1", QUEEN_UP)
    result = ttt.search(Board(board), sef, win=MATE, node=2000)
    assert (board.san(result.move), result.value) == ("Ke5", 0)


def test_the_fiftieth_move_draws_unless_it_mates():
    fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80"
    assert [material(line(move, fen)) for move in ("Ra7", "Ra8#")] == [0, -MATE]


def test_keys_differ_wherever_values_can():
    fen = "8/8/8/4k3/8/8/8/KQ6 w - - {} 1"
    assert line("", fen.format(0)).key() != line("", fen.format(98)).key()
    assert line("Nf3 Nf6 Nc3").key() != line("Nc3 Nf6 Nf3").key()
    assert line(SHUFFLE).key() != Board(game(SHUFFLE)).key()


def test_history_before_a_pawn_move_is_no_part_of_the_key():
    one, other = line("Nf3 Nf6 Nc3 e5"), Board(game("Nc3 Nf6 Nf3 e5"))
    assert (one.key(), hash(one), one) == (other.key(), hash(other), other)


def test_moves_start_with_the_most_valuable_victim_then_the_cheapest_attacker():
    board = chess.Board("7k/P7/8/1r1q1pP1/2P5/8/8/K2R4 w - f6 0 1")
    names = [board.san(move).rstrip("+") for move in Board(board).moves()]
    captures = ["cxd5", "Rxd5", "cxb5", "gxf6"]
    assert [name for name in names[:8] if "x" in name] == captures
    assert names.index("a8=Q") < names.index("cxb5") < names.index("a8=N") < 8
    assert len(set(names)) == board.legal_moves.count()


def test_ordering_halves_the_nodes(monkeypatch):
    ordered = search(MIDDLEGAME, ply=4)
    monkeypatch.setattr(Board, "moves", lambda self: list(self.board.legal_moves))
    unordered = search(MIDDLEGAME, ply=4)
    assert ordered.value == unordered.value
    assert ordered.nodes <= unordered.nodes / 2


def test_the_picture_names_its_files_and_ranks():
    assert line("e4").picture() == [
        "     a b c d e f g h",
        "  8  r n b q k b n r",
        "  7  p p p p p p p p",
        "  6  . . . . . . . .",
        "  5  . . . . . . . .",
        "  4  . . . . P . . .",
        "  3  . . . . . . . .",
        "  2  P P P P . P P P",
        "  1  R N B Q K B N R",
    ]


def test_material_counts_pawns_for_the_side_to_move():
    fen = "4k3/p7/8/8/8/8/PP6/RNBQK3 {} - - 0 1"
    assert [material(line("", fen.format(side))) for side in "wb"] == [21, -21]


@pytest.mark.parametrize("sef", [material, evaluate])
@pytest.mark.parametrize("piece", "BN")
def test_a_lone_bishop_or_knight_is_no_lead(sef, piece):
    board = chess.Board(f"8/8/7{piece}/8/4k3/p7/KR6/8 b - - 0 63")
    for side, capture in (board, "a3b2"), (board.mirror(), "a6b7"):
        result = ttt.search(Board(side), sef, win=MATE, ply=1)
        assert (result.move.uci(), result.value) == (capture, 0)


@pytest.mark.parametrize(
    ("pieces", "lead"),
    [
        ("4k3/p7/8/8/3N4/8/8/4K3", 0),  # Not even in the centre.
        ("4k3/pppp4/8/8/8/8/8/N3K3", -1),  # It can still be behind.
        ("4k3/p7/8/8/8/8/8/NB2K3", 5),
        ("4k3/p7/8/8/8/8/8/R3K3", 4),
    ],
)
def test_only_a_lone_minor_piece_loses_its_lead(pieces, lead):
    for side, score in ("w", lead), ("b", -lead):
        position = line("", f"{pieces} {side} - - 0 1")
        assert material(position) == evaluate(position) == score


def test_a_lone_pawn_is_a_lead():
    fen = "4k3/8/8/8/8/8/P7/4K3 {} - - 0 1"
    assert [material(line("", fen.format(side))) for side in "wb"] == [1, -1]


def test_a_lead_is_halved_only_while_the_bare_king_can_capture():
    fen = "Q7/1k6/8/8/8/8/8/{} b - - 0 1"
    assert evaluate(line("", fen.format("1K6"))) == -9 / 2
    assert evaluate(line("", fen.format("RK6"))) < -14  # The rook guards the queen.


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("4k3/p7/8/8/3N4/8/P7/4K3", "4k3/p7/8/8/N7/8/P7/4K3"),  # In the centre.
        ("2k5/8/8/8/2K5/8/8/R7", "8/8/4k3/8/2K5/8/8/R7"),  # The bare king is on the edge.
        ("7k/8/8/8/8/P7/8/K7", "7k/8/8/8/8/8/PK6/8"),  # A pawn's step beats our king's.
        ("4k3/8/4K3/8/8/8/8/R7", "4k3/8/8/8/8/8/8/R3K3"),  # Our king is near.
        ("7k/8/8/8/8/8/8/K4R2", "7k/8/8/8/8/8/8/KR6"),  # The rook leaves fewer files.
        ("8/8/7K/8/8/7R/8/k7", "8/8/7K/7R/8/8/8/k7"),  # Fewer ranks.
        ("1k6/8/8/8/8/8/1K6/R7", "1k6/8/8/8/8/8/1K6/1R6"),  # On the king's file it is no fence.
    ],
)
def test_evaluate_prefers_by_less_than_a_pawn_for_either_colour(better, worse):
    boards = [chess.Board(f"{pieces} w - - 0 1") for pieces in (better, worse)]
    high, low = (evaluate(Board(board)) for board in boards)
    assert 0 < high - low < 1
    assert [evaluate(Board(board.mirror())) for board in boards] == [high, low]
