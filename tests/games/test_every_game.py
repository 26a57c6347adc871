"""What all the games promise."""

import copy
import pickle

import pytest

from mctsplay import games
from mctsplay.games import BLACK, GAMES, NOBODY, PASS, WHITE, BadOption, IllegalMove, create
from mctsplay.games.native import Random, compiled
from mctsplay.games.position import Moves, Trace

VARIANTS = [
    ("go", {"size": 7}),
    ("go", {"size": 7, "rules": "japanese", "handicap": 2}),
    ("go", {"size": (6, 4), "rules": "tromp-taylor"}),
    ("othello", {}),
    ("gomoku", {"size": 9}),
    ("gomoku", {"size": (11, 7), "rules": "standard"}),
    ("gomoku", {"size": 9, "rules": "renju"}),
    ("tictactoe", {}),
]


@pytest.fixture(params=VARIANTS, ids=lambda variant: "-".join(map(str, [variant[0], *variant[1].values()])))
def finished(request, random_game):
    name, options = request.param
    game = random_game(name, seed=1, **options)
    assert game.is_over()
    return game


@pytest.fixture
def middle(finished):
    game = finished.copy()
    game.rewind(len(game.steps) // 2)
    return game


def state(game):
    komi = getattr(game.position, "komi", None)
    return game.board(), game.to_move, game.history[:], game.legal_moves(), game.position.key(), komi


def test_every_game_is_among_the_variants():
    assert {name for name, _ in VARIANTS} == set(GAMES)


def test_undo_retraces_the_game(finished):
    game, states = create(finished.name, **finished.options), []
    for turn in finished.history:
        states.append(state(game))
        game.play(turn.move)
    assert state(game) == state(finished)
    for expected in reversed(states):
        game.undo()
        assert state(game) == expected
    with pytest.raises(IllegalMove, match="no move to take back"):
        game.undo()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_goes_its_own_way(finished, middle, duplicate):
    before, twin = state(middle), duplicate(middle)
    assert state(twin) == before
    for turn in finished.history[len(twin.history) :]:
        twin.play(turn.move)
    assert (twin.board(), twin.outcome()) == (finished.board(), finished.outcome())
    twin.rewind(1)
    assert state(middle) == before


def test_notation_goes_both_ways(finished):
    for row in range(finished.height):
        for column in range(finished.width):
            move = finished.move_at((column, row))
            assert finished.point_of(move) == finished.point_of(f" {move.swapcase()} ") == (column, row)
    assert finished.point_of("PASS") is None


@pytest.mark.parametrize(
    ("name", "top_left", "bottom_right"),
    [("go", "A9", "J1"), ("othello", "a1", "h8"), ("gomoku", "a15", "o1"), ("tictactoe", "a3", "c1")],
)
def test_corners_have_their_usual_names(name, top_left, bottom_right):
    game = create(name)
    assert (game.move_at((0, 0)), game.move_at((game.width - 1, game.height - 1))) == (top_left, bottom_right)


def test_a_refused_move_says_why_and_changes_nothing(middle):
    before = state(middle)
    points = [(column, row) for column in range(middle.width) for row in range(middle.height)]
    taken = next(middle.move_at(point) for point in points if middle.stone_at(point) != NOBODY)
    for move, reason in [(taken, "occupied"), ("z99", "not a point"), ("", "not a point"), ("a0", "not a")]:
        with pytest.raises(IllegalMove, match=reason):
            middle.play(move)
    assert state(middle) == before


def test_the_search_sees_only_legal_moves(middle):
    sensible = middle.sensible_moves()
    assert len(set(sensible)) == len(sensible) > 0
    assert set(sensible) <= set(middle.legal_moves())


def test_the_result_is_told_one_way(finished, middle):
    assert middle.outcome() is None
    assert finished.outcome()[0] == {1: "B", 0: "W", 0.5: "0"}[finished.result()]
    assert finished.legal_moves() == finished.sensible_moves() == []
    with pytest.raises(IllegalMove, match="the game is over"):
        finished.play(PASS)


@compiled
def list_and_play_out(start, position, random, moves, listed, trace):
    position.copy_from(start)
    position.list_moves(listed)
    position.play(listed.codes[0])
    return position.playout(random, moves, trace)


def test_compiled_and_plain_python_agree(middle):
    def run(function, seed):
        position, listed, trace = type(middle.position)(), Moves(), Trace()
        reward = function(middle.position, position, Random(state=seed), Moves(), listed, trace)
        return reward, listed.codes[: listed.count], trace.codes[: trace.count], position.key()

    for seed in range(3):
        assert run(list_and_play_out, seed) == run(list_and_play_out.python, seed)


SHAPES = [(1, 1), (1, 25), (25, 1), (2, 7), (25, 3), (25, 25)]


@pytest.mark.parametrize(
    ("name", "rules", "size"),
    [("go", "chinese", size) for size in [*range(2, 25), *SHAPES]]
    + [("gomoku", rules, size) for rules in GAMES["gomoku"].rule_sets for size in [5, 6, 15, 20, *SHAPES]],
)
def test_a_compiled_playout_replays_on_any_board(name, rules, size):
    game = create(name, size=size, rules=rules)
    position, listed, trace = type(game.position)(), Moves(), Trace()
    reward = list_and_play_out(game.position, position, Random(state=5), Moves(), listed, trace)
    game.play(game.decode(listed.codes[0]))
    game.position.superko = False  # playouts know simple ko only
    for code in trace.codes[: trace.count]:
        game.play(game.decode(code))
    if name == "go":
        assert bytes(position.stones) == bytes(game.position.stones)
    else:
        assert (game.is_over(), game.result()) == (True, reward)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("chess", {}, "must be one of go, othello"),
        ("go", {"size": 1}, "2 to 25"),
        ("go", {"size": 26}, "2 to 25"),
        ("go", {"size": (9, 26)}, "1 to 25"),
        ("go", {"komi": float("nan")}, "komi must be"),
        ("go", {"rules": "renju"}, "chinese, japanese, tromp-taylor"),
        ("go", {"handicap": 10}, "2 to 9"),
        ("go", {"handicap": -2}, "2 to 9"),
        ("go", {"size": 8, "handicap": 5}, "2 to 4"),
        ("gomoku", {"size": 4}, "5 to 25"),
        ("othello", {"komi": 1}, "no komi option"),
    ],
)
def test_a_bad_option_is_named(name, options, message):
    with pytest.raises(BadOption, match=message):
        create(name, **options)


def test_a_record_may_move_out_of_turn(middle):
    waiting = WHITE if middle.to_move == BLACK else BLACK
    middle.force(middle.to_move, PASS)
    move = middle.sensible_moves()[0]
    middle.undo()
    middle.force(waiting, move)
    assert middle.stone_at(middle.point_of(move)) == waiting != middle.to_move


@pytest.mark.parametrize(
    "call",
    [
        "Go(komi='x')",
        "Go(komi=[7])",
        "Go(komi=10**400)",
        "Go(komi=float('nan'))",
        "Go(9.0)",
        "Go('9')",
        "Go(None)",
        "Go((9,))",
        "Go((9, 9.0))",
        "Go(handicap=2.0)",
        "Go(handicap='2')",
        "Go(rules=None)",
        "Go(rules=[])",
        "Gomoku(15.0)",
        "create([])",
        "setattr(Go(), 'dead', 5)",
        "Go().toggle_dead(None)",
    ],
)
def test_an_option_of_the_wrong_type_is_a_user_error(call):
    with pytest.raises(games.UserError):
        eval(call, vars(games).copy())


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    "call",
    [
        "play(None)",
        "play(3)",
        "play((0, 0))",
        "after(None)",
        "after([None])",
        "why_illegal(None)",
        "point_of(1)",
        "force(2, 'a1')",
        "force('black', 'a1')",
        "set_up(['a1'])",
        "set_up({'a1': 7})",
        "set_up({'pass': 0})",
        "set_up({}, 2)",
        "move_at('a1')",
        "move_at((0.0, 0))",
        "stone_at((99, 99))",
        "stone_at((-1, 0))",
        "rewind(None)",
        "rewind(-1)",
    ],
)
def test_an_argument_of_the_wrong_type_is_a_user_error_and_changes_nothing(name, call):
    game = create(name)
    with pytest.raises(games.UserError):
        eval(f"game.{call}")
    assert (game.steps, bytes(game.position)) == ([], bytes(create(name).position))
