"""Compares the Japanese count with two published sets of answers, in checkouts that you supply.

    python benchmarks/known_counts.py GNUGO/regression GOSCORER/python/expected_test_output

GNU Go's are finished games with their results. goscorer's are diagrams with the dead stones marked, and
with the territory that it gives each side.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from mctsplay import sgf
from mctsplay.games import BLACK, PASS, WHITE, Go


def finished_games(folder: Path) -> None:
    script = "".join((folder / name).read_text() for name in ("score.tst", "score2.tst"))
    problems = re.findall(r"^loadsgf (\S+).*\n\d+ final_score\n#\? \[(.*?)\]", script, re.MULTILINE)
    exact = 0
    for name, answer in problems:
        record = sgf.load(folder / name)
        record.root.set("RU", "Japanese")  # GNU Go's default, whatever the record says
        game = sgf.final_game(sgf.Record(record.root))
        while not game.is_over():
            game.play(PASS)
        if re.fullmatch(answer, game.outcome() or ""):
            exact += 1
        else:
            print(f"{name}: {game.outcome()}, not {answer}")
    print(f"GNU Go's games: {exact} of {len(problems)} exact")


def points_marked(game: Go, rows: list[str], marks: str) -> set[str]:
    return {game.move_at((x, y)) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in marks}


def diagrams(folder: Path) -> None:
    tally = Counter[str]()
    for file in sorted(folder.glob("*.txt")):
        board, territory = (part.split() for part in re.split(r"[A-Z ]+:\n", file.read_text())[1:3])
        if not board or max(len(board), len(board[0])) > Go.sizes[-1]:
            continue
        game = Go((len(board[0]), len(board)), rules="japanese")
        colors = ((BLACK, "xb"), (WHITE, "ow"))
        game.set_up({point: color for color, marks in colors for point in points_marked(game, board, marks)})
        game.dead = points_marked(game, board, "bw")
        ours, theirs = set().union(*game.score().territory), points_marked(game, territory, "za")
        tally["the same" if ours == theirs else "more" if ours - theirs else "only less"] += 1
    print(
        f"goscorer's {tally.total()} diagrams:",
        ", ".join(f"{name} in {count}" for name, count in tally.items()),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("gnugo", type=Path)
    parser.add_argument("goscorer", type=Path)
    options = parser.parse_args()
    finished_games(options.gnugo)
    diagrams(options.goscorer)
