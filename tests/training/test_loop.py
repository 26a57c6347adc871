"""The whole loop, on tic-tac-toe with a tiny network."""

import json
import subprocess
import sys
import time
from importlib.util import find_spec

import numpy as np
import pytest
from click.testing import CliRunner

from mctsplay.ai import search
from mctsplay.ai.games.encoder import LEGAL
from mctsplay.ai.mcts.evaluators import ALL_SYMMETRIES
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.training import buffer
from mctsplay.ai.training.folder import Folder
from mctsplay.ai.training.selfplay import play_games
from mctsplay.cli.main import main
from mctsplay.games import Go, Othello, TicTacToe


def train(*arguments):
    return CliRunner().invoke(main, ["train", *map(str, arguments)])


def test_a_killed_run_goes_on_over_a_cluster_with_nothing_lost(tmp_path, new_user):
    if not (find_spec("torch") and find_spec("onnxscript")):
        pytest.skip("training needs PyTorch and the train extra: see docs/networks.md")
    from distributed import LocalCluster

    folder = Folder(tmp_path / "run")
    arguments = [
        "tictactoe",
        "--out",
        folder.path,
        "--sims",
        "16",
        "--games",
        "10",
        "--jobs",
        "1",
        "--seed",
        "1",
    ]
    command = [sys.executable, "-m", "mctsplay.cli", "train", *arguments, "--blocks", "1", "--channels", "16"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while not list(folder.path.glob("games/*.gz")):
            assert process.poll() is None
            time.sleep(0.02)
        process.kill()
    assert new_user() == []
    # Self-play is measured out in seconds, so these make sure of enough to learn from on a slow machine.
    teacher = Spec.parse("guided:sims=200,memory=1")
    folder.save_games([play_games(TicTacToe(), teacher, seed, 0)[0] for seed in range(300)], 0)
    before = dict(folder.games())

    result = train(*arguments, "--minutes", 0, "--passes", 30)
    assert result.exit_code == 0, result.output
    after, (first,) = dict(folder.games()), folder.read().rounds
    assert before.items() <= after.items()
    assert first.games == sum(map(len, after.values())) and first.match_games == 10
    assert f"{first.policy_loss:.3f}" in result.stdout and "1 blocks and 16 channels" in result.stdout
    assert folder.best.read_bytes() == folder.network(first.promoted).read_bytes()

    game = TicTacToe().after(["a1", "c3", "a2", "b3"])
    untrained, trained = (
        search(game, engine="puct", net=folder.network(number), solver=False, sims=1).child("a3").prior
        for number in (0, 1)
    )
    assert trained > untrained + 0.1  # it has learned to take a win

    with folder.locked():
        assert "another run is training" in train(*arguments).stderr
    for path in after:
        path.unlink()
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, dashboard_address=None) as cluster:
        result = train(*arguments, "--minutes", 0, "--passes", 1, "--scheduler", cluster.scheduler_address)
    assert result.exit_code == 0 and list(folder.games()), result.output
    # It learns on without the old games.
    assert folder.network(2).read_bytes() != folder.network(1).read_bytes()


@pytest.mark.parametrize(
    ("stored", "arguments", "words"),
    [
        ({"notes.txt": "mine"}, "go", "holds other files"),
        ({"run.json": "{"}, "go", "run.json is damaged"),
        ({"run.json": '{"format": 2}'}, "go", "needs a newer mctsplay"),
        ({"run.json": '{"format": 1, "rounds": [], "options": null}'}, "go", "run.json is damaged"),
        (None, "othello", "holds a run for go"),
        (None, "go --channels 8", "4 blocks of 32 channels"),
        ({}, "go --engine random", "--engine must be"),
        ({}, "go --minutes nan", "minutes must be"),
        ({}, "go --size 26", "2 to 25"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(tmp_path, stored, arguments, words):
    run = {"format": 1, "game": "go", "blocks": 4, "channels": 32, "options": {}, "rounds": []}
    stored = {"run.json": json.dumps(run)} if stored is None else stored
    for name, text in stored.items():
        (tmp_path / name).write_text(text)
    result = train(*arguments.split(), "--out", tmp_path)
    assert result.exit_code and words in result.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == stored


def test_without_pytorch_it_names_the_extra_and_playing_needs_none(tmp_path):
    script = "import sys; sys.modules.update(torch=None, onnxscript=None)\n"
    script += "from mctsplay.cli.main import main; main()"

    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-c", script, *arguments], capture_output=True, text=True, cwd=tmp_path
        )

    assert "train extra" in run("train", "go").stderr
    assert "Move" in run("analyze", "tictactoe", "--engine", "puct").stdout


def test_targets_are_the_movers_and_lead_to_the_result():
    moves = ["a1", "b1", "a2", "b2", "a3"]
    turns = [
        {"move": move, "best": move, "chances": 0.5, "visits": {move: 3}, "owners": None} for move in moves
    ]
    found = buffer.samples(TicTacToe(), {"opening": [], "turns": turns, "result": 1.0, "owners": None})
    leads = [0.5 * buffer.VALUE_FROM_LATER ** (5 - ply) * (-1) ** ply for ply in range(5)]
    assert [sample.value - 0.5 for sample in found] == pytest.approx(leads)
    assert [int(sample.policy.argmax()) for sample in found] == [6, 7, 3, 4, 0]


@pytest.mark.parametrize("game", [Go(5), Othello()], ids=["go", "othello"])
def test_a_turned_batch_keeps_its_targets_on_their_points(game, monkeypatch):
    monkeypatch.setattr(buffer, "LARGEST", 20 * game.width**2)
    stored = buffer.Buffer(game.name)
    for seed in range(3):
        (record,) = json.loads(json.dumps(play_games(game, Spec.parse("guided:sims=60,memory=8"), seed, 0)))
        stored.add(record)
    batch = next(stored.batches(10_000, np.random.default_rng(0)))
    legal = batch.planes[:, LEGAL].reshape(len(batch.policy), -1)
    assert not batch.policy[:, :-1][legal == 0].any() and np.allclose(batch.policy.sum(1), 1, atol=0.01)
    assert (np.abs(batch.owners).mean() > 0.3) == isinstance(game, Go)
    assert 20 < len({each.tobytes() for each in batch.planes}) <= 20 * ALL_SYMMETRIES
