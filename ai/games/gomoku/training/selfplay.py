"""The engine plays itself, and each search leaves samples."""

import numpy as np

from .....games import Game
from .....games.native import compiled
from .....games.rows.game import Gomoku
from .....games.rows.position import RowsPosition
from ....mcts.search import Search
from ....mcts.settings import Settings
from ....mcts.solver import UNKNOWN, is_loss, reward_of
from ....mcts.tree import ROOT
from ..guide import GomokuGuide
from ..lines import ANYWHERE, CODES, MAKES_FIVE
from ..network import Weights, install
from .learner import LEFT_OUT, SIZE, Samples

# Not the defaults for play, so that tuning those does not change what training makes.
SETTINGS = Settings(
    "guided", c=0.8, caution=0.1, width=3, growth=0.3, memory=4, seed=0,
    playouts=True, priors=True, widening=True, solver=True, transpositions=True,
)  # fmt: skip
LONGEST_GAME = 130
LOPSIDED = 0.25  # an opening whose value is this far from even is seldom played on
EXPLORING = 0.25  # the share of moves that are drawn by their visits
LOOKAHEAD = 0.6  # how much of a position's value is taken from the next one's: the lambda of TD(lambda)
SIDE_LINES = 3  # the likeliest moves that were not played also give samples, of value alone
NO_MOVE = -1


@compiled
def _look(
    root: RowsPosition, root_guide: GomokuGuide, move: int, position: RowsPosition, guide: GomokuGuide
) -> bool:
    """Run the network after a move. False if a search would never ask it about that position."""
    position.copy_from(root)
    guide.copy_from(root_guide)
    if move != NO_MOVE:
        guide.play(position, move)
    if position.is_over() or guide.prove(position) != UNKNOWN:
        return False
    guide.network.look(position)
    return guide.fours.lines.find(position, 1 - position.to_move, MAKES_FIVE, ANYWHERE, 0) == 0


class SelfPlay:
    def __init__(self, samples: Samples, generator: np.random.Generator) -> None:
        self.samples, self.generator = samples, generator
        self.guides = GomokuGuide(), GomokuGuide()  # the root's, and the simulation's
        self.position = RowsPosition()
        self.search: Search | None = None

    def play(self, weights: Weights, sims: int, positions: int) -> int:
        """Play until at least this many positions have been searched, and count the games."""
        for guide in self.guides:
            install(guide.network, weights)
        search = self.search = self.search or Search(Gomoku(SIZE), SETTINGS, iter(self.guides).__next__)
        games = 0
        while positions > 0:
            searched = self._play_game(search, sims)
            positions, games = positions - searched, games + (searched > 1)
        return games

    def _opening(self) -> Game:
        """A few stones at random, close together, anywhere but at the very edge."""
        game, generator = Gomoku(SIZE), self.generator
        centre, reach = generator.integers(2, SIZE - 2, 2), generator.integers(2, 5)
        for _ in range(generator.integers(1, 8)):
            column, row = (centre + generator.integers(-reach, reach + 1, 2)).clip(0, SIZE - 1).tolist()
            if game.why_illegal(move := game.move_at((column, row))) is None:
                game.play(move)
        return game

    def _play_game(self, search: Search, sims: int) -> int:
        game, steps = self._opening(), []
        while not game.is_over() and len(game.history) < LONGEST_GAME:
            search.move_to(game, int(self.generator.integers(2**62)))
            if search.finished:
                steps.append((None, reward_of(search.tree.nodes[ROOT].proof), False))
                break
            move, row, value, is_best = self._think(search, sims)
            steps.append((row, value, is_best))
            if len(steps) == 1 and abs(value - 0.5) > LOPSIDED and self.generator.random() < 0.8:
                break
            game.play(game.decode(move))
        later = None
        for row, value, is_best in reversed(steps):
            if later is not None and is_best and 0 < value < 1:
                value += (1 if row is None else LOOKAHEAD) * (1 - later - value)
            if row is not None:
                self.samples.values[row] = value
            later = value
        return len(steps)

    def _think(self, search: Search, sims: int) -> tuple[int, int | None, float, bool]:
        """The move to play, the sample's row, the position's value, and whether the move is the best."""
        tree, generator = search.tree, self.generator
        root = tree.nodes[ROOT]
        moves, priors, proofs, visits, rewards = (
            np.ctypeslib.as_array(span.data, (span.length,))[root.first : root.first + root.count]
            for span in (tree.move, tree.prior, tree.proof, tree.visits, tree.reward)
        )
        hopeless, likeliest = is_loss(proofs), np.argsort(-priors)[: SIDE_LINES + 1]  # pyright: ignore
        # Flatter priors, and some luck, let the search find good moves that the network does not yet know.
        flatter, luck = (
            priors**0.8 * ~hopeless,
            generator.gamma(0.15, size=len(priors)) * priors**0.25 * ~hopeless,
        )
        priors[:] = 0.8 * flatter / flatter.sum() + 0.2 * luck / (luck.sum() + 1e-30)
        search.run(sims if np.count_nonzero(~hopeless) > 1 else sims // 8)

        if root.proof == UNKNOWN:
            # The first visits to a move are owed to its prior, and say nothing of its worth.
            merit = np.maximum(visits - 1.5, 1e-3 * priors + 1e-9) * (proofs == UNKNOWN)
        else:
            merit = 1.0 * (proofs == root.proof)
        merit /= merit.sum()
        best = int(merit.argmax())
        value = reward_of(root.proof) if root.proof != UNKNOWN else rewards[best] / max(visits[best], 1)
        chosen = generator.choice(len(merit), p=merit) if generator.random() < EXPLORING else best

        network, row = self.guides[1].network, None
        if self._look(search, NO_MOVE):
            shares = np.full(CODES, LEFT_OUT)
            shares[moves] = np.where(hopeless, LEFT_OUT, merit)
            row = self.samples.add(network, value, None if is_loss(root.proof) else shares)
        for edge in likeliest:
            proof = int(proofs[edge])
            if edge != chosen and (visits[edge] >= 4 or proof) and self._look(search, int(moves[edge])):
                reward = reward_of(proof) if proof else float(rewards[edge] / visits[edge])
                self.samples.add(network, 1 - reward)
        return int(moves[chosen]), row, value, chosen == best

    def _look(self, search: Search, move: int) -> bool:
        return _look(search.adapter.position, self.guides[0], move, self.position, self.guides[1])  # pyright: ignore
