"""Gomoku's guide, against brute force, the rules themselves and known positions."""

import itertools
import random
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from click.testing import CliRunner

from mctsplay.ai import search
from mctsplay.ai.games.gomoku import training
from mctsplay.ai.games.gomoku.guide import new_guide
from mctsplay.ai.games.gomoku.lines import MAKES_FIVE, MAKES_FOUR, completions
from mctsplay.ai.games.gomoku.network import Weights, install, shipped
from mctsplay.ai.games.gomoku.training.learner import BATCH, Learner, Samples
from mctsplay.ai.mcts.guided import Ratings
from mctsplay.ai.mcts.solver import describe
from mctsplay.ai.training.guides import gomoku as command
from mctsplay.games import BLACK, WHITE, Gomoku
from mctsplay.games.position import Moves

every_rule_set = pytest.mark.parametrize("rules", Gomoku.rule_sets)


def set_up(black, white, to_move=BLACK, size=15, rules="freestyle"):
    game = Gomoku(size, rules)
    game.set_up(dict.fromkeys(black.split(), BLACK) | dict.fromkeys(white.split(), WHITE), to_move)
    return game


def think(game, sims=200, seed=0, **options):
    return search(game, engine="guided", sims=sims, seed=seed, memory=4, **options)


def guide_at(game):
    guide = new_guide(game)
    guide.start(game.position)
    return guide


def rated_proofs(game, guide):
    """The guide's proofs by move code. It runs as plain Python here."""
    ratings, before = Ratings(), bytes(game.position)
    guide.rate(game.position, ratings, 0)
    assert bytes(game.position) == before
    count = ratings.moves.count
    assert min(ratings.weights[:count]) > 0
    assert ratings.moves.codes[:count] == codes_of(game.position)
    pairs = zip(ratings.moves.codes[:count], ratings.proofs[:count], strict=True)
    return {code: describe(proof) for code, proof in pairs if proof}


def codes_of(position, moves=Moves()):  # noqa: B008 - scratch
    moves.count = 0
    position.list_moves(moves)
    return moves.codes[: moves.count]


def after(position, code):
    position = type(position).from_buffer_copy(position)
    position.play(code)
    return position


def scatter(game, chance, points, count, spared=()):
    """Put stones on `count` of these points, such that nobody could yet make five with one more."""
    position, placed = game.position, 0
    for column, row in chance.sample(points, len(points)):
        if (column, row) in spared:
            continue
        move, first = game.move_at((column, row)), chance.randrange(2)
        for color in (first, 1 - first):
            position.to_move = color
            trial = after(position, game.encode(move))
            others = (
                game.code_at(c, r, game.width)
                for c, r in points
                if c == column or r == row or abs(c - column) == abs(r - row)
            )
            if placed < count and not any(
                trial.stone(code) < 0 and trial.winning_direction(color, code) >= 0 for code in others
            ):
                position.play(game.encode(move))
                placed += 1
                break
    position.to_move = chance.randrange(2)
    return game


# Threats.


@pytest.mark.parametrize("overlines_win", [True, False])
def test_a_line_s_fours_and_fives_are_those_found_by_trying_stones(overlines_win):
    def has_five(line, through):
        start = len(line[:through].rstrip("x"))
        length = len(line) - len(line[start:].lstrip("x")) - start
        return length == 5 or (length > 5 and overlines_win)

    def put(line, index):
        return f"{line[:index]}x{line[index + 1 :]}"

    for line in map("".join, itertools.product("xo.", repeat=8)):
        if "xxxxx" in line:
            continue
        gaps = [index for index, point in enumerate(line) if point == "."]
        fives = {gap for gap in gaps if has_five(put(line, gap), gap)}
        pairs = itertools.permutations(set(gaps) - fives, 2)
        fours = {a for a, b in pairs if has_five(put(put(line, a), b), b)}
        own, empty = (sum(1 << index for index in range(8) if line[index] == kind) for kind in "x.")
        assert completions(own, empty, MAKES_FIVE, overlines_win) == sum(1 << gap for gap in fives), line
        if not fives:
            assert completions(own, empty, MAKES_FOUR, overlines_win) == sum(1 << gap for gap in fours), line


# Proofs.

LONGEST = 100


def brute_force(root):
    """A function from a position to its mover's score: LONGEST less the plies for a win, and 0 for a draw."""
    known = {}

    def score(position):
        if position.is_over():
            return 0 if position.result() == 0.5 else -LONGEST
        key = position.key()
        if key not in known:
            best = -LONGEST
            for code in codes_of(position):
                best = max(best, move_score(position, code))
                if best == LONGEST - 1:
                    break
            known[key] = best
        return known[key]

    def move_score(position, code):
        later = -score(after(position, code))
        return later - (later > 0) + (later < 0)

    return {code: move_score(root, code) for code in codes_of(root)}


def assert_agrees(proof, score):
    assert proof.outcome == ("win" if score > 0 else "loss" if score < 0 else "draw")
    assert proof.plies is None or LONGEST - abs(score) <= proof.plies


def endings(rules, count, empty=7):
    """Nearly full small boards. Room is left in two crossing rows of five, so that many hold a fight."""
    chance = random.Random(rules)
    while count:
        size, color = chance.choice((5, 6, 6, 7)), chance.randrange(2)
        game, (column, row) = Gomoku(size, rules), (chance.randrange(5), chance.randrange(5))
        arms = [(at, row) for at in range(5) if at != column], [(column, at) for at in range(5) if at != row]
        planted = [point for arm in arms for point in chance.sample(arm, chance.choice((2, 3, 3, 3)))]
        game.set_up(dict.fromkeys(map(game.move_at, planted), color))
        points = list(itertools.product(range(size), repeat=2))
        scatter(game, chance, points, size * size - len(planted) - empty, {(column, row), *arms[0], *arms[1]})
        if game.position.empty_count <= empty + 1 and not game.is_over():
            count -= 1
            yield game


@every_rule_set
def test_proofs_agree_with_brute_force_on_small_boards(rules):
    outcomes = set()
    for game in endings(rules, 30):
        scores, guide = brute_force(game.position), guide_at(game)
        for code, proof in rated_proofs(game, guide).items():
            assert_agrees(proof, scores[code])
        if proof := guide.prove(game.position):
            assert_agrees(describe(proof), max(scores.values()))
        snapshot = think(game, 5000)
        for child in snapshot.children:
            if child.proof:
                assert_agrees(child.proof, scores[game.encode(child.move)])
                outcomes.add(child.proof.outcome)
        assert np.sign(scores[game.encode(snapshot.move)]) == np.sign(max(scores.values()))
        assert snapshot.best.proof or max(scores.values()) == 0
    assert outcomes == {"win", "draw", "loss"}


def wins_by_the_rules(position, line, nearby):
    """Whether these fours win for the mover, whatever the answer. Only the rules are consulted."""
    color = position.to_move

    def fives(player):
        return [c for c in nearby if position.stone(c) < 0 and position.winning_direction(player, c) >= 0]

    for four in line:
        if position.stone(four) >= 0 or (color == BLACK and position.is_forbidden(four)):
            return False
        position = after(position, four)
        threats = fives(color)
        if not threats or fives(1 - color):
            return False
        if len(threats) > 1 or (color == WHITE and position.is_forbidden(threats[0])):
            return True
        position = after(position, threats[0])
    return False


@every_rule_set
def test_wins_by_fours_hold_against_every_move_that_is_not_marked_as_a_defence(rules):
    chance, lengths = random.Random(rules), []
    while len(lengths) < 8 or max(lengths) < 3:
        size = chance.randint(9, 25)
        left, top = (chance.choice((0, size - 9)) for _ in range(2))  # a corner, for its edges
        points = list(itertools.product(range(left, left + 9), range(top, top + 9)))
        game = scatter(Gomoku(size, rules), chance, points, 26)
        position, fours = game.position, guide_at(game).fours
        around = itertools.product(
            range(max(left - 2, 0), min(left + 11, size)), range(max(top - 2, 0), min(top + 11, size))
        )
        nearby = [game.code_at(*point, size) for point in around]
        attacker = 1 - position.to_move
        if any(
            position.stone(c) < 0 and position.winning_direction(side, c) >= 0
            for c in nearby
            for side in (0, 1)
        ):
            continue
        if fours.plies_to_win(position, attacker, 200, True):
            lengths.append(fours.count)
            fours.mark_defences(position, attacker)
            for code in set(nearby) & set(codes_of(position)):
                if not fours.may_defend[code]:
                    assert wins_by_the_rules(after(position, code), fours.win[: 2 * fours.count : 2], nearby)


def test_an_open_three_leaves_only_its_blocks_and_fours():
    game = set_up("g8 h8 i8 a4", "a1 a2 a3 o1 o2 o3", WHITE)
    open_moves = set(game.legal_moves()) - set(map(game.decode, rated_proofs(game, guide_at(game))))
    assert open_moves == {"f8", "j8", "o4", "o5"}


# Tactics.


@every_rule_set
def test_it_takes_a_win_in_one_and_makes_a_forced_block_on_every_size(rules):
    chance = random.Random(rules)
    for size, color in itertools.product(Gomoku.sizes, (BLACK, WHITE)):
        across, down = chance.choice(((1, 0), (0, 1), (1, 1), (1, -1)))
        column, row = chance.choice((0, size - 1 - 4 * across)), size - 1 if down < 0 else size - 1 - 4 * down
        game = Gomoku(size, rules)
        five = [game.move_at((column + step * across, row + step * down)) for step in range(5)]
        gap = five.pop(chance.randint(1, 3))
        for to_move in (color, 1 - color):
            game.set_up(dict.fromkeys(five, color), to_move)
            assert think(game).move == gap


def test_the_shortest_win_is_preferred():
    game = set_up("a1 b1 c1 e2 e3 g8 h8 i8 m13 m14 m15", "o1 o3 o5 o7 a15 c15 e15")
    best = think(game).best
    assert best.move in ("f8", "j8")
    assert (best.proof.outcome, best.proof.plies) == ("win", 3)


def test_a_double_three_is_proven():
    best = think(set_up("f8 g8 h9 h10", "a1 c1 o1 o15"), 5000).best
    assert best.proof.outcome == "win"


@pytest.mark.parametrize(
    ("black", "sensible"),
    [("f8 g8 h8 i8", {"e8", "j8"}), ("f8 g8 h8 c3 c4 c5", {"d8", "e8", "i8", "j8", "c1", "c2", "c6", "c7"})],
)
def test_when_lost_it_still_blocks(black, sensible):
    best = think(set_up(black, "o1 o15 m1", WHITE)).best
    assert best.proof.outcome == "loss"
    assert best.move in sensible


@pytest.mark.parametrize(("rules", "wins"), [("freestyle", True), ("standard", False), ("renju", False)])
def test_six_in_a_row_wins_only_where_the_rules_say(rules, wins):
    best = think(set_up("c8 d8 e8 g8 h8", "b8 i8 a1 o1 a15", rules=rules)).best
    assert (best.move == "f8" and best.proof is not None) == wins


def test_in_renju_black_keeps_off_a_double_three():
    snapshot = think(set_up("f8 g8 h9 h10", "a1 c1 o1 o15", rules="renju"), 2000)
    assert "h8" not in [child.move for child in snapshot.children]


def test_in_renju_white_wins_with_a_four_whose_block_is_forbidden():
    game = set_up("f8 g8 h9 h10 m3", "l4 k5 j6", WHITE, rules="renju")
    best = think(game).best
    assert (best.move, best.proof.outcome, best.proof.plies) == ("i7", "win", 3)
    assert think(game.after(["i7"])).move != "h8"


def test_in_renju_black_passes_when_every_point_is_forbidden():
    assert think(set_up("a1 b1 c1 e1 f1", "", size=(6, 1), rules="renju")).move == "pass"


# Play.


def test_openings_vary_and_keep_near_the_centre():
    lines = set()
    for seed in range(8):
        game = Gomoku()
        for _ in range(3):
            game.play(think(game, 1000, seed).move)
        lines.add(tuple(turn.move for turn in game.history))
        assert max(abs(at - 7) for at in game.point_of(game.history[0].move)) <= 1
    assert len(lines) >= 6
    assert len({line[0] for line in lines}) >= 3


@every_rule_set
def test_it_beats_the_textbook_with_white_and_a_tenth_of_its_simulations(rules):
    game = Gomoku(rules=rules)
    while not game.is_over():
        snapshot = search(game, engine="uct", sims=2000, seed=1) if game.to_move == BLACK else think(game)
        game.play(snapshot.move)
    assert game.result() == 0


@pytest.mark.parametrize("switch", ["solver", "priors", "playouts", "widening", "transpositions"])
def test_it_blocks_a_four_with_any_one_technique_off(switch):
    assert think(set_up("f8 g8 h8 i8", "e8 a1 o1", WHITE), 3000, **{switch: False}).move == "j8"


def test_a_guide_is_made_without_the_compiler():
    program = (
        "import sys; from mctsplay.ai.games.gomoku.guide import new_guide;"
        "new_guide(None); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


# The network.

OPENING = ("c3", "d4", "d2", "b4", "c4", "c5", "e3")


@cache
def looked_at(moves):
    game = Gomoku().after(moves)
    guide = guide_at(game)
    guide.network.look(game.position)
    return guide.network


def test_following_moves_gives_the_windows_of_a_fresh_start():
    game = Gomoku()
    guide = guide_at(game)
    for move in OPENING:
        guide.play(game.position, game.encode(move))
    assert bytes(guide.network.windows) == bytes(looked_at(OPENING).windows)


def test_turning_the_board_or_swapping_the_colours_changes_no_value():
    game = Gomoku()
    turned = tuple(game.move_at((row, 14 - column)) for column, row in map(game.point_of, OPENING))
    assert looked_at(turned).value() == looked_at(OPENING).value()
    swapped = set_up(" ".join(OPENING[1::2]), " ".join(OPENING[::2]), BLACK)
    network = guide_at(swapped).network
    network.look(swapped.position)
    assert network.value() == looked_at(OPENING).value()


def test_the_network_plays_back_what_the_learner_was_taught():
    game, generator = Gomoku().after(OPENING), np.random.default_rng(0)
    samples, learner, shares = Samples(1), Learner(generator), np.zeros(1024)
    shares[game.encode("b3")] = 1
    samples.add(looked_at(OPENING), 0.8, shares)
    for rate in np.linspace(0.01, 0, 120).tolist():
        learner.step(samples, np.zeros(BATCH // 8, int), rate)
    network = guide_at(game).network
    install(network, learner.weights())
    network.look(game.position)
    assert network.value() == pytest.approx(0.8, abs=0.03)
    assert game.decode(network.cells[max(range(network.count), key=network.logit)]) == "b3"


def test_the_training_command_writes_weights_like_those_shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "POSITIONS", 40)
    monkeypatch.setattr(training, "STEPS", 4)
    monkeypatch.setattr(command, "FINAL_STEPS", 4)
    result = CliRunner().invoke(command.main, [str(tmp_path / "new.npz"), "--rounds", "2"])
    assert "round 2" in result.output
    with np.load(tmp_path / "new.npz") as arrays:
        for new, old in zip(Weights(**arrays), shipped(), strict=True):
            assert (new.shape, new.dtype) == (old.shape, old.dtype)
            assert np.isfinite(new).all()
