"""The race between greedy, ε-greedy and UCB1."""

import secrets
from collections.abc import Sequence

from rich.text import Text

from ...ai.mcts.budget import Control
from ...ai.teaching.bandits import EPSILON_GREEDY, STRATEGIES, UCB1, Race, Standing
from ...games.text import COMPILING
from ..glass.charts import Series, line_chart
from ..keys import bindings, key
from .lesson import Lesson

LEGS = (1_000, 10_000, 100_000, 1_000_000)
RUNS, STEPS = 200, 90
ROLES = ("bad", "accent", "best")


class LessonScreen(Lesson):
    TEXT = (
        "Three players try each arm once. Then *greedy* always pulls the best mean; *ε-greedy* does too, but "
        "picks at random one time in ten; *UCB1* pulls the best mean + bonus. *Regret* is what each loses "
        "against the best arm."
    )
    TRY = "guess the winner. `Space` starts the race, then runs it ten times as far."
    BINDINGS = bindings(
        key("space", "race", "race on", "Run the race ten times as far"),
        key("r", "restart", "restart", "Start again with other bandits"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.race, self._legs = Race(RUNS, secrets.randbits(20)), list(LEGS)

    def action_restart(self) -> None:
        self.jobs.drop()
        self.race, self._legs = Race(RUNS, secrets.randbits(20)), list(LEGS)
        self.redraw()

    def action_race(self) -> None:
        race = self.race

        def run(control: Control, pulls: int) -> None:
            def go_on() -> bool:
                self.jobs.tell(control, self.say, "")
                return not control.stopped.is_set()

            if not race.is_ready:
                self.jobs.tell(control, self.say, COMPILING, "accent")
            race.run_to(pulls, STEPS, go_on)

        if self._legs:
            pulls = self._legs.pop(0)
            self.jobs.add(lambda control: run(control, pulls))

    def body_lines(self, width: int, height: int) -> Sequence[Text]:
        look, standings = self.look, self.race.standings
        title = look.text((f"Regret, as the mean of {RUNS} runs. Lower is better.", "muted"))
        if len(standings) < 2:
            return [title]
        last = standings[-1]
        moral = look.prose(width, self._moral(last))
        series = []
        for index, name in enumerate(STRATEGIES):
            regrets = [each.regrets[index] for each in standings]
            series.append(Series(f"{look.math(name)} {regrets[-1]:,.0f}", regrets, ROLES[index]))
        size = (min(width, 110), min(24, height - 1 - max(3, len(moral))))
        xs = [each.pulls for each in standings]
        return [title, *line_chart(look, xs, series[::-1], size, "{:,.0f}".format, "pulls"), *moral]

    def _moral(self, last: Standing) -> str:
        stuck = f"Greedy has settled on a worse arm in {last.stuck} of {RUNS} runs."
        if last.regrets[UCB1] > last.regrets[EPSILON_GREEDY]:
            return f"UCB1 is behind: it is still checking the other arms. {stuck} Race on: which lines bend?"
        ahead = "is ahead" if last.regrets[UCB1] == min(last.regrets) else "is catching up"
        return (
            f"*UCB1 {ahead}.* It explores less as it grows sure, so its regret grows only like the logarithm "
            f"of the pulls. ε-greedy explores as much as ever. {stuck}"
        )
