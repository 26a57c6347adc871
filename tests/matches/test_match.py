import json
from collections import Counter

import pytest

from mctsplay import sgf
from mctsplay.ai.matches.folder import BadFolder
from mctsplay.ai.matches.match import Match
from mctsplay.ai.matches.rating import Sprt
from mctsplay.ai.matches.referee import as_entered
from mctsplay.ai.matches.standings import Standings
from mctsplay.ai.players.spec import Spec
from mctsplay.games import GAMES

PAIR = ("uct:sims=20", "random")


def outcomes(standings):
    return {
        number: (result.opening, result.ending, result.moves) for number, result in standings.results.items()
    }


def test_each_opening_is_played_with_both_colours_and_saved_under_the_specs(play, tmp_path):
    standings = play("tictactoe", *PAIR, games=6, out=tmp_path)
    records = [sgf.load(tmp_path / f"game-{number:04}.sgf") for number in range(1, 7)]
    assert [(record.black, record.white) for record in records] == [PAIR, PAIR[::-1]] * 3
    games = [sgf.final_game(record) for record in records]
    assert [game.outcome() for game in games] == [record.result for record in records]
    for number, game in enumerate(games, 1):
        opening = standings.results[number].opening
        assert tuple(turn.move for turn in game.history[: len(opening)]) == opening
    assert list(Counter(result.opening for result in standings.results.values()).values()) == [2, 2, 2]
    wins = sum(record.result == ("B+" if record.black == PAIR[0] else "W+") for record in records)
    assert standings.rows[0].wins == standings.rows[1].losses == wins > 0


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_repeats_a_match_however_many_games_run_at_once(play, name):
    options = {"size": 5} if GAMES[name].sizes else {}
    alone, together, other = (
        outcomes(play(name, *PAIR, games=4, options=options, seed=seed, threads=threads))
        for seed, threads in ((1, 1), (1, 3), (2, 1))
    )
    assert alone == together != other


@pytest.mark.parametrize("games", [3, 4])
def test_in_a_round_robin_everyone_meets_everyone(play, games):
    standings = play("tictactoe", "random", "alphabeta", "random", games=games)
    assert {pairing: tally.games for pairing, tally in standings.tallies.items()} == dict.fromkeys(
        [(0, 1), (0, 2), (1, 2)], games
    )
    assert standings.rows[1].losses == 0
    assert standings.ratings()[1].elo > 0


def test_players_get_one_thread_and_do_not_ponder():
    assert str(as_entered(Spec.parse("uct:time=1,ponder=on"))) == "uct:time=1,threads=1"
    assert str(as_entered(Spec.parse("uct:threads=2"))) == "uct:threads=2"


def test_an_sprt_stops_early_at_the_same_game_in_whatever_order_games_end(play):
    standings = play("tictactoe", "alphabeta", "random", games=1000, sprt=Sprt(0, 50))
    assert (standings.verdict, standings.games % 2) == ("H1", 0)
    assert standings.games < 100
    backwards = Standings(standings.match)
    for result in sorted(standings.results.values(), reverse=True):
        backwards.add(result)
    assert (backwards.games, backwards.tallies) == (standings.games, standings.tallies)
    assert play("tictactoe", "random", "alphabeta", games=1000, sprt=Sprt(0, 50)).verdict == "H0"


def test_a_match_goes_on_from_its_folder_and_plays_only_what_is_missing(play, tmp_path):
    play("tictactoe", *PAIR, games=6, out=tmp_path)
    (tmp_path / "game-0003.sgf").unlink()
    kept = {file: file.read_bytes() for file in tmp_path.glob("*.sgf")}
    resumed = play("tictactoe", *PAIR, games=10, out=tmp_path)
    assert outcomes(resumed) == outcomes(play("tictactoe", *PAIR, games=10))
    assert resumed.games == len(list(tmp_path.glob("*.sgf"))) == 10
    assert kept == {file: file.read_bytes() for file in kept}
    assert play("tictactoe", *PAIR, games=4, out=tmp_path).games == 4


def test_a_game_that_another_run_saved_meanwhile_is_counted_once(play, tmp_path):
    def intrude(standings):
        if standings.games == 1:
            play("tictactoe", *PAIR, games=6, out=tmp_path)

    assert play("tictactoe", *PAIR, games=6, out=tmp_path, on_progress=intrude).rows[0].games == 6


def test_a_folder_of_the_first_format_still_opens(play, tmp_path):
    (tmp_path / "match.json").write_text(
        '\ufeff{"format": 1, "game": "tictactoe", "options": {}, "players": ["random", "random"],\r\n'
        '"schedule": "round robin", "seed": 1}',
        encoding="utf-8",
    )
    (tmp_path / "game-0001.sgf").write_text(
        "(;GM[4]SZ[3]RE[W+F]RO[1]MPOPEN[a1 b2 c3]MPTIME[0.5][0]MPMOVES[1][0]MPREASON[it hung]"
        ";B[ac];W[bb];B[ca])"
    )
    standings = play("tictactoe", "random", "random", out=tmp_path)
    assert standings.as_json()["forfeits"] == [{"game": 1, "spec": "random", "reason": "it hung"}]
    assert standings.results[2].opening == ("a1", "b2", "c3")


@pytest.mark.parametrize(
    ("specs", "changes", "cause"),
    [
        (PAIR[::-1], {}, "players"),
        (PAIR, {"seed": 2}, "seed 1, not 2"),
        (PAIR, {"options": {"size": 6}}, "options"),
    ],
)
def test_a_folder_that_holds_another_match_is_refused(play, tmp_path, specs, changes, cause):
    play("gomoku", *PAIR, games=1, out=tmp_path, options={"size": 5})
    with pytest.raises(BadFolder, match=f"holds a different match, with {cause}"):
        play("gomoku", *specs, out=tmp_path, **{"options": {"size": 5}} | changes)
    assert len(list(tmp_path.glob("*.sgf"))) == 1


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("game-0001.sgf", "(;GM[4]SZ[3];B[", "game-0001.sgf is damaged"),
        ("match.json", "[1", "match.json is damaged"),
        ("match.json", json.dumps({"format": 2, "seed": 1}), "a later version"),
        ("match.json", None, "no match.json"),
    ],
)
def test_damage_is_named_and_nothing_is_overwritten(play, tmp_path, file, text, message):
    play("tictactoe", *PAIR, out=tmp_path)
    (tmp_path / file).write_text(text) if text else (tmp_path / file).unlink()
    with pytest.raises(BadFolder, match=message):
        play("tictactoe", *PAIR, out=tmp_path)
    assert not text or (tmp_path / file).read_text() == text


def test_games_do_not_depend_on_how_many_follow():
    short, long = (Match("go", {}, (Spec("random"),) * 3, games, 1) for games in (2, 200))
    assert [(short.place(n), short.game_seed(n)) for n in range(1, 7)] == [
        (long.place(n), long.game_seed(n)) for n in range(1, 7)
    ]
