import random
import shutil
import subprocess

import pytest
from sgfmill import sgf, sgf_moves

from mctsplay.games import BLACK, WHITE, Go, Gomoku, Othello, TicTacToe, Turn
from mctsplay.sgf import BadRecord, Collection, Cursor, Record, final_game

GNU_GO = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")
NEW_GAMES = [
    lambda: Go(5, komi=375),
    lambda: Go(9, handicap=3, rules="japanese"),
    lambda: Go((7, 1), komi=-0.25, rules="tromp-taylor"),
    lambda: Go(25),
    Othello,
    lambda: Gomoku(7, "renju"),
    lambda: Gomoku(20, "standard"),
    TicTacToe,
]


def read(text, game=None):
    return Collection(text, "a.sgf", game).record()


def played(game, seed, most=70):
    rng = random.Random(seed)
    while not game.is_over() and len(game.history) < most:
        game.play(rng.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize("make", NEW_GAMES)
def test_a_game_reads_back_with_its_options(make):
    game = played(make(), 1, 70 if make().width < 10 else 12)
    record = read(Record.from_game(game, "a]\\", "Weiß", "B+R").text())
    again = final_game(record)
    assert (type(again), again.options, again.steps) == (type(game), game.options, game.steps)
    assert (record.black, record.white, record.result) == ("a]\\", "Weiß", "B+R")


def written_go_games():
    for seed, handicap in enumerate((0, 4)):
        game = played(Go(9, handicap=handicap), seed)
        record = Record.from_game(game)
        game.undo()
        record.follow(game)
        yield record.text(), game
    fox = read("(;SZ[9]HA[2]AP[foxwq];AB[cg][gc];W[aa];B[ ];W[bb])")
    yield fox.text(), final_game(fox)


def test_sgfmill_reaches_the_same_position():
    for text, game in written_go_games():
        board, moves = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_string(text))
        for color, point in moves:
            if point:
                board.play(*point, color)
        signs = {"b": "X", "w": "O", None: "."}
        assert [
            "".join(signs[board.get(8 - row, column)] for column in range(9)) for row in range(9)
        ] == game.board()


@pytest.mark.skipif(not GNU_GO, reason="GNU Go is not installed")
def test_gnu_go_reaches_the_same_position(tmp_path):
    for text, game in written_go_games():
        (tmp_path / "a.sgf").write_text(text)
        commands = "loadsgf a.sgf\nlist_stones black\nlist_stones white\n"
        answers = subprocess.check_output([GNU_GO, "--mode", "gtp"], input=commands, text=True, cwd=tmp_path)
        for color, answer in enumerate(answers.split("\n\n")[1:3]):
            stones = answer.split()[1:]
            assert len(stones) == "".join(game.board()).count("XO"[color])
            assert all(game.stone_at(game.point_of(stone)) == color for stone in stones)


def test_undo_ends_the_main_line_and_playing_on_keeps_the_old_one():
    game = Go().after(["A1", "B2", "C3"])
    record = Record.from_game(game)
    for _ in range(2):
        game.undo()
        record.follow(game)
        assert final_game(read(record.text())).history == game.history
    game.play("D4")
    record.follow(game)
    assert record.text().endswith(";B[ai]\n(;W[df])\n(;W[bh];B[cg]))\n")
    game.undo()
    record.follow(game.after(["B2", "C3", "E5"]))
    assert record.text().endswith(";B[ai]\n(;W[bh];B[cg];W[ee])\n(;W[df]))\n")


def test_following_an_opened_record_adds_only_the_new_move():
    record = read("(;SZ[9]AB[aa]C[x];C[note];W[bb];W[cc];AW[dd]AE[aa];PL[W];W[ee];C[end])")
    count = len(record.main_line())
    game = final_game(record)
    game.play("J1")
    record.follow(game)
    assert sum(1 for _ in record.root.walk()) == count + 1
    assert final_game(record).board() == game.board()
    assert len(record.main_line()) == count + 1


@pytest.mark.parametrize(
    ("root", "komi"),
    [
        ("KM[375]AP[foxwq]", 7.5), ("KM[650]", 6.5), ("KM[50]AP[foxwq]", 0.5), ("KM[50]", 50),
        ("KM[6,5]", 6.5),
        ("KM[ 0.500000 ]", 0.5), ("KM[6目半]", 6.5), ("KM[-3]", -3), ("KM[]", None), ("", None),
    ],
)  # fmt: skip
def test_komi(root, komi):
    assert read(f"(;{root})").komi == komi


@pytest.mark.parametrize(
    ("root", "rules"),
    [
        ("RU[Japanese]", "japanese"), ("RU[Korean]", "japanese"), ("RU[AGA]", "aga"),
        ("RU[koSIMPLEscoreTERRITORYtaxSEKIsui0]", "japanese"), ("GM[4]RU[0]", "freestyle"),
        ("GM[4]RU[1]", "standard"), ("GM[4]RU[4]", "renju"), ("GM[4]RU[Soosyrv-8]", "renju"),
    ],
)  # fmt: skip
def test_rules(root, rules):
    assert read(f"(;{root})").new_game().rules == rules


@pytest.mark.parametrize(("rules", "outcome"), [("Chinese", "B+78.5"), ("AGA", "B+79.5")])
def test_aga_rules_give_white_one_point_less_for_a_handicap(rules, outcome):
    game = final_game(read(f"(;SZ[9]RU[{rules}]HA[2]KM[0.5]AB[cg][gc];W[];B[])"))
    assert game.outcome() == outcome
    assert f"RU[{rules}]" in Record.from_game(game).text()


def test_tt_is_a_pass_only_up_to_19():
    assert final_game(read("(;SZ[19];B[tt])")).history == [Turn(BLACK, "pass")]
    assert final_game(read("(;SZ[21];B[tt])")).history == [Turn(BLACK, "U2")]


def test_setup_rectangles_and_thin_boards():
    assert final_game(read("(;SZ[5:1]AB[aa:ca];AE[ba]AW[ea])")).board() == ["X.X.O"]


def test_three_passes_end_a_game_and_marked_territory_names_the_dead():
    record = read("(;SZ[5:1]AB[ba]AW[da];B[];W[];B[]TB[aa][ca:ea];C[bye])")
    assert final_game(record).outcome() == "B+5"


def test_ko_and_suicide_violations_replay():
    ko = "(;SZ[4:2]AB[aa][bb]AW[ba][cb][da];B[ca];W[ba])"
    assert final_game(read(ko)).board() == ["XO.O", ".XO."]
    assert final_game(read("(;SZ[2];B[ab];W[];B[ba];W[aa])")).board() == [".X", "X."]


@pytest.mark.parametrize(
    ("text", "color"),
    [
        ("(;HA[2]AB[aa][bb])", WHITE),
        ("(;AB[aa];W[cc])", WHITE),
        ("(;AB[aa]PL[W])", WHITE),
        ("(;AB[aa])", BLACK),
    ],
)
def test_who_starts(text, color):
    assert Cursor(read(text)).game.to_move == color


def test_othello_dialects_are_saved_as_letter_pairs():
    ours = read("(;GM[2];B[fe];W[df])").text()
    assert read("(;GM[2]AB[e4][d5]AW[d4][e5]B[F5];W[d6/1.5])").text() == ours
    assert "AB[ed][de]AW[dd][ee]" in ours
    assert read("(;GM[2];B[PA];W[@@@@])").text().endswith(";B[];W[])\n")


def test_the_override_is_saved():
    assert read(read("(;GM[5];B[hh])", "gomoku").text()).new_game().options["size"] == 15


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(;SZ[9];B[aa];W[aa])", "a.sgf, move 2: A9 is illegal: the point is occupied"),
        ("(;SZ[9];B[aa];W[kk])", "move 2: .kk. is off the 9×9 board"),
        ("(;SZ[9];B[aa][bb])", "move 1: B holds 2 points"),
        ("(;SZ[9];B[aa];AB[1])", "the setup after move 1"),
        ("(;GM[2];B[aa])", "move 1: a1 is illegal"),
        ("(;GM[2]SZ[10])", "8×8, not 10×10"),
        ("(;SZ[52])", "1 to 25"),
        ("(;SZ[big])", "not a board size"),
        ("(;KM[nan])", "not a number"),
        ("(;GM[11])", "Hex.*--game"),
    ],
)
def test_errors_name_the_place_and_the_cause(text, message):
    with pytest.raises(BadRecord, match=message):
        final_game(read(text))


def test_a_cursor_agrees_with_a_fresh_replay_wherever_it_jumps():
    game = played(Go(7, handicap=2), 3)
    record = Record.from_game(game)
    game.rewind(30)
    record.follow(played(game, 4))
    cursor, nodes, rng = Cursor(record), list(record.root.walk()), random.Random(5)
    for node in rng.sample(nodes, 20):
        assert cursor.go_to(node).board() == Cursor(record).go_to(node).board()
        assert cursor.path == node.path()
    cursor.go_to(record.root)
    for number in (40, 3, 0, 33):
        assert cursor.to_move_number(number).history == game.history[:number]


def test_trying_a_move_reuses_the_record_or_adds_a_last_variation():
    record = read("(;SZ[9];C[note];B[aa];W[bb])")
    cursor = Cursor(record)
    assert cursor.play("A9") is record.main_line()[2]
    cursor.play("E5")
    assert record.text().endswith("(;W[bb])\n(;W[ee]))\n")
