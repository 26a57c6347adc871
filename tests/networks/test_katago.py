"""KataGo's networks: a tiny made-up one in each form of the file, and real ones where KataGo is installed."""

import gzip
import importlib.util
import itertools
import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from mctsplay.ai import new_search, search
from mctsplay.ai.games.go.katago import inputs
from mctsplay.ai.games.go.katago.convert import read_model
from mctsplay.ai.games.go.katago.graph import Graph
from mctsplay.ai.networks import file
from mctsplay.ai.networks.evaluator import NetworkEvaluator
from mctsplay.ai.players.spec import Spec
from mctsplay.ai.protocols.gtp.syntax import Request
from mctsplay.ai.teaching.lab import Lab, usual_sims
from mctsplay.cli.main import main
from mctsplay.games import BLACK, PASS, WHITE, Go, UserError


def written(path, content):
    path.write_bytes(content)
    return str(path)


@pytest.fixture(scope="module")
def net(tmp_path_factory, katago_file):
    return written(tmp_path_factory.mktemp("katago") / "tiny.bin.gz", katago_file())


def answers(network, game):
    found = network.evaluate([network.encoder.encode(game, game.position, list)], 1, 0)[0]
    return np.array([*found.logits, found.value, found.lead])


@pytest.mark.parametrize("version", [8, 11, 14, 15, 16, 17])
def test_each_version_runs_alike_from_text_and_binary_and_in_integers(tmp_path, katago_file, version):
    game = Go(9).after(["E5", "C4", "G3"])
    binary, text = (
        NetworkEvaluator(game, written(tmp_path / name, katago_file(version, binary="bin" in name)))
        for name in ("a.bin.gz", "a.txt.gz")
    )
    in_integers = answers(binary, game)
    assert in_integers == pytest.approx(answers(text, game), abs=0.02)
    binary.session = file.start_session(Graph(read_model(katago_file(version))).serialized())
    in_floats = answers(binary, game)
    assert 0 < abs(in_integers - in_floats)[:-2].mean() < 0.05 * in_floats[:-2].std()


@pytest.mark.parametrize("rules", Go.rule_sets)
@pytest.mark.parametrize("size", [2, (5, 3), 25])
def test_it_plays_on_every_board_under_every_rule_set(net, size, rules):
    game = Go(size, rules=rules).after(["A1", PASS])
    found = search(game, engine=f"puct:net={net}", sims=20, seed=1)
    assert found.move in game.legal_moves() and found.lead is not None


def test_the_lead_is_the_mean_of_the_leaves_for_the_mover(net):
    game = Go(7).after(["D4"])
    found = search(game, engine=f"puct:net={net}", sims=1, symmetries=8)
    leaf = game.after([found.children[0].move])
    network = NetworkEvaluator(leaf, net)
    reply = network.evaluate([network.encoder.encode(leaf, leaf.position, list)], 8, 0)[0]
    assert (found.lead, found.children[0].q) == pytest.approx((-reply.lead, 1 - reply.value), abs=1e-4)
    assert found.as_json()["lead"] == found.as_json()["children"][0]["lead"] == found.lead
    assert search(game, engine="guided", sims=10).as_json()["lead"] is None


def test_a_line_in_the_tree_looks_like_the_game_that_follows_it():
    moves = ["C3", "C4", "D4", PASS, "B4", "D3", "C5", "C2", "E3"]
    for rules, played in itertools.product(("chinese", "japanese", "tromp-taylor"), range(len(moves))):
        root, leaf = Go(5, rules=rules).after(moves[:played]), Go(5, rules=rules).after(moves[: played + 3])
        line = [root.encode(move) for move in moves[played : played + 3]]
        encoder = inputs.KataGoEncoder(root)
        assert encoder.encode(root, None, line.copy) == encoder.encode(leaf, None, list)


def marked(game, plane):
    encoder = inputs.KataGoEncoder(game)
    planes = np.frombuffer(encoder.encode(game, None, list)[0], np.uint8).reshape(encoder.count, -1)
    return {game.decode(code) for code in encoder.codes[:-1][planes[plane] == 1]}


def test_a_ladder_works_until_a_stone_breaks_it():
    game = Go(9)
    game.set_up({"C3": WHITE, "B3": BLACK, "C2": BLACK, "D2": BLACK}, BLACK)
    assert (marked(game, inputs.LADDERED), marked(game, inputs.STARTS_LADDER)) == ({"C3"}, {"C4"})
    game.set_up({"G6": WHITE})
    assert not marked(game, inputs.LADDERED)


def test_a_stone_inside_a_pass_alive_group_belongs_to_that_group():
    game = Go((5, 3))
    game.set_up(dict.fromkeys(["A2", "B2", "C2", "D2", "E2", "C3"], BLACK) | {"A3": WHITE}, BLACK)
    assert len(marked(game, inputs.OWN_AREA)) == 15
    game.set_up({"C3": -1, "E2": -1})
    assert marked(game, inputs.OTHER_AREA) == {"A3"}


def test_the_views_work_on_it(net):
    lab = Lab(Go(5), Spec.parse(f"puct:net={net}"))
    lab.open()
    for _ in range(12):
        lab.step()
    assert lab.search.sims == 3 and len(lab.ownership()) == 25 and len(lab.policy()) == 26


def test_a_larger_file_gets_a_smaller_budget(net, tmp_path):
    large = written(tmp_path / "large.bin.gz", bytes(19_000_000))
    budgets = [
        usual_sims(Spec.parse(spec), Go()) for spec in ("puct:sims=7", f"puct:net={net}", f"puct:net={large}")
    ]
    assert budgets == [5000, 500, 100]


def test_two_threads_lose_no_simulation(net):
    tree = new_search(Go(5), engine=f"puct:net={net}", threads=2)
    tree.run(200)
    assert sum(child.visits for child in tree.snapshot().children) == 200


def test_it_is_converted_once_with_a_word_on_standard_error(tmp_path, katago_file):
    net = written(tmp_path / "new.bin.gz", katago_file(seed=int.from_bytes(os.urandom(4))))
    command = ["analyze", "go", "--engine", f"puct:net={net}", "--sims", "5", "--json"]
    first, second = (CliRunner().invoke(main, command) for _ in range(2))
    assert "Converting new.bin.gz" in first.stderr and not second.stderr
    assert json.loads(first.stdout)["lead"] is not None


def test_kata_analyze_gives_the_lead(net):
    found = search(Go(5), engine=f"puct:net={net}", sims=10)
    words = Request.parse(["b", "50", "ownership", "true"], katago=True).line(found).split()
    assert float(words[words.index("scoreLead") + 1]) == pytest.approx(found.lead, abs=0.01)
    assert float(words[words.index("winrate") + 1]) == pytest.approx(found.chances, abs=1e-3)


def replaced(content, old, new):
    return gzip.compress(gzip.decompress(content).replace(old, new, 1))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda make: b"", "damaged, or is not a KataGo network"),
        (lambda make: b"<html>Not found</html>", "damaged, or is not a KataGo network"),
        (lambda make: make()[:3000], "damaged"),
        (lambda make: gzip.compress(gzip.decompress(make())[:9000]), "damaged"),
        (lambda make: make()[:500] + bytes(50) + make()[550:], "damaged"),
        (lambda make: replaced(make(), b"3 3 22 8", b"3 3 8 22"), "layers do not fit"),
        (lambda make: replaced(make(), b"3 3 22 8", b"3 3 22 80000000000"), "size does not fit"),
        (lambda make: make(version=5), "version 5, is too old"),
        (lambda make: make(version=18), "version 18, is too new"),
        (
            lambda make: replaced(make(), b"gpool_block", b"transformer_attention_block"),
            "it is a transformer",
        ),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, katago_file, content, words):
    (path := tmp_path / "bad.bin.gz").write_bytes(content(katago_file))
    with pytest.raises(UserError, match=f"bad.bin.gz .*{words}"):
        search(Go(5), engine=f"puct:net={path}", sims=1)


@pytest.mark.parametrize(("name", "count"), [("b6c96", 30), ("b10c128", 200)])
def test_a_real_network_answers_as_katago_does(name, count):
    katago = shutil.which("katago")
    nets = katago and sorted(
        Path(katago).resolve().parents[1].glob(f"etc/conda/test-files/**/g170*-{name}-*.bin.gz")
    )
    if not nets:
        pytest.skip("conda-forge's katago, whose test files hold small networks, is not on the PATH")
    spec = importlib.util.spec_from_file_location(
        "katago", Path(__file__).parents[2] / "benchmarks/katago.py"
    )
    spec.loader.exec_module(benchmark := importlib.util.module_from_spec(spec))
    found = benchmark.differences(katago, str(nets[0]), list(itertools.islice(benchmark.positions(2), count)))
    assert (found["floats"] < [1e-4, 1e-4, 0.01, 1e-3]).all()
    assert (found["integers"].mean(0) < [0.05, 0.02, 1, 0.2]).all()
    assert found["integers"][:, 2].max() < 12  # a lopsided game must not run out of the integers' range
