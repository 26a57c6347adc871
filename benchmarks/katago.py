"""Sets one of KataGo's networks, as mctsplay runs it, beside KataGo itself on one CPU thread.

python benchmarks/katago.py KATAGO NETWORK answers    # on varied positions, in floats and in integers
python benchmarks/katago.py KATAGO NETWORK speed      # visits a CPU-second, with the whole search
"""

import argparse
import itertools
import random
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from mctsplay.ai import search
from mctsplay.ai.games.go.katago.convert import read_model
from mctsplay.ai.games.go.katago.graph import Graph
from mctsplay.ai.networks.evaluator import NetworkEvaluator
from mctsplay.ai.networks.file import start_session
from mctsplay.games import COLORS, PASS, WHITE, Go, Turn

RULES = {"chinese": "chinese-ogs", "new-zealand": "nz"}  # KataGo's own Chinese rules have no superko
CONFIG = """
    numSearchThreads=1 numEigenThreadsPerModel=1 ponderingEnabled=false lagBuffer=0 rules=chinese
    logAllGTPCommunication=false logSearchInfo=false logToStderr=false rootPolicyOptimism=0 policyOptimism=0
"""


def ask_katago(katago: str, net: str, commands: list[str], visits: int = 1) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "gtp.cfg").write_text("\n".join([*CONFIG.split(), f"maxVisits={visits}"]))
        command = [katago, "gtp", "-model", Path(net).resolve(), "-config", "gtp.cfg"]
        done = subprocess.run(
            command, input="\n".join([*commands, ""]), text=True, capture_output=True, cwd=folder
        )
    answers = done.stdout.strip().split("\n\n=")
    if len(answers) != len(commands):
        raise SystemExit(f"KataGo refused something: {done.stdout[-300:]} {done.stderr[-300:]}")
    return answers


def setting_up(game: Go) -> list[str]:
    commands = [
        f"boardsize {game.width}",
        "clear_board",
        f"kata-set-rules {RULES.get(game.rules, game.rules)}",
    ]
    commands.append(f"komi {game.komi}")
    for step in game.steps:
        is_move = isinstance(step, Turn)
        commands.append(
            f"play {COLORS[step.color]} {step.move}"
            if is_move
            else f"set_free_handicap {' '.join(step.stones)}"
        )
    return commands


def positions(seed: int) -> Iterator[Go]:
    """From loose games of every size and rule set, with some passes."""
    chance = random.Random(seed)
    while True:
        size, rules = chance.choice([7, 9, 9, 13, 19]), chance.choice(Go.rule_sets)
        game = Go(size, chance.choice([None, 0.5, 5, -3.5]), chance.choice([0, 0, 3]), rules)
        network = NetworkEvaluator(game, None)
        while len(game.history) < 1.2 * size * size:
            priors = network.policy(game)[0]
            game.play(
                PASS if chance.random() < 0.02 else chance.choices(list(priors), list(priors.values()))[0]
            )
            if game.is_over():
                break
            if chance.random() < 8 / size**2:
                yield game.copy()


def differences(katago: str, net: str, games: list[Go]) -> dict[str, np.ndarray]:
    """For each position: the largest difference in a prior, then in the value, the lead and an ownership."""
    said = ask_katago(katago, net, [each for game in games for each in (*setting_up(game), "kata-raw-nn 0")])
    in_floats = start_session(Graph(read_model(Path(net).read_bytes())).serialized())
    found: dict[str, list[list[float]]] = {"floats": [], "integers": []}
    for game, answer in zip(games, (each.split() for each in said if "whiteWin" in each), strict=True):
        points, side = game.width**2, 1 if game.to_move == WHITE else -1

        def after(word: str, count: int = 1, answer: list[str] = answer) -> np.ndarray:
            return np.array(answer[answer.index(word) + 1 :][:count], float)

        policy = np.concatenate([after("policy", points), after("policyPass")])
        value = (1 + side * (after("whiteWin") - after("whiteLoss"))[0]) / 2
        network = NetworkEvaluator(game, net)
        for kind, session in (("integers", network.session), ("floats", in_floats)):
            network.session = session
            ours = network.evaluate([network.encoder.encode(game, game.position, list)], 1, 0)[0]
            priors = np.exp(ours.logits - ours.logits.max()) * ~np.isnan(policy)
            owners = np.array(list(network.ownership(game).values()))
            found[kind].append([
                np.nanmax(abs(priors / priors.sum() - policy)), abs(ours.value - value),
                abs(side * ours.lead - after("whiteLead")[0]),
                abs(owners + after("whiteOwnership", points)).max(),
            ])  # fmt: skip
    return {kind: np.array(rows) for kind, rows in found.items()}


def speed(katago: str, net: str, size: int, visits: int) -> None:
    """KataGo's start-up is measured alone, and taken off."""
    games = [
        game
        for game, _ in zip((each for each in positions(size) if each.width == size), range(8), strict=False)
    ]
    search(games[0], engine=f"puct:net={net}", sims=2)
    began = time.process_time()
    ours = sum(search(game, engine=f"puct:net={net}", sims=visits, seed=1).sims for game in games)
    ours /= time.process_time() - began

    def katago_seconds(visits: int) -> float:
        commands = [
            each
            for game in games
            for each in (*setting_up(game), "clear_cache", f"kata-search {COLORS[game.to_move]}")
        ]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        ask_katago(katago, net, commands, visits)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    theirs = len(games) * (visits - 1) / (katago_seconds(visits) - katago_seconds(1))
    print(f"{size}×{size}: mctsplay {ours:,.0f}, KataGo {theirs:,.0f}, ratio {ours / theirs:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("katago")
    parser.add_argument("network")
    parser.add_argument("what", choices=["answers", "speed"])
    parser.add_argument("--positions", type=int, default=200)
    options = parser.parse_args()
    if options.what == "speed":
        speed(options.katago, options.network, 9, 300)
        speed(options.katago, options.network, 19, 100)
    else:
        games = list(itertools.islice(positions(2), options.positions))
        print("prior, value, lead, ownership")
        for kind, rows in differences(options.katago, options.network, games).items():
            print(f"in {kind}: mean {rows.mean(0).round(6)}, worst {rows.max(0).round(6)}")
