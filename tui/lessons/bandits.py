"""Pull the arms yourself."""

import secrets
from collections.abc import Sequence

from rich.text import Text

from ...ai.teaching.bandits import ARMS, MEANS, UCB1, UCB1_C, new_bandit
from ...games.text import plural
from ..glass.charts import bar, legend, value_and_bonus
from ..keys import bindings, key
from .lesson import Lesson

PULLS = 20
ADVICE = (
    "*UCB1* pulls the arm with the highest *mean + bonus*. The bonus, √(2·ln N / n), is the benefit of the "
    "doubt: it falls as an arm's own n pulls grow, and creeps up with the N pulls of all arms."
)


class LessonScreen(Lesson):
    TEXT = (
        "Five slot machines each pay a random amount, and one pays best on average. To find it you must "
        "*explore* them all; to earn, you must *exploit* the best so far. A search with five moves and "
        "little time has just this problem."
    )
    TRY = f"`1` to `{ARMS}` pull an arm. Earn all you can in {PULLS} pulls. `u` lets UCB1 pull."
    BINDINGS = bindings(
        key("1", "pull(0)", "pull", "Pull an arm", label=f"1-{ARMS}"),
        (key(str(arm + 1), f"pull({arm})") for arm in range(1, ARMS)),
        key("u,space", "advised", "UCB1 pulls", "Pull the arm that UCB1 would, and show why"),
        key("r", "restart", "new machines", "Start again with the arms shuffled"),
    )

    def __init__(self) -> None:
        super().__init__()
        self._begin()

    def _begin(self) -> None:
        self.bandit = new_bandit(secrets.randbits(32))
        self._last: tuple[int, float] | None = None
        self._advised = False

    def action_restart(self) -> None:
        self._begin()
        self.redraw()

    def action_pull(self, arm: int) -> None:
        self._last = (arm, self.bandit.pull(arm))
        self.redraw()

    def action_advised(self) -> None:
        self._advised = True
        self.action_pull(self.bandit.choose(UCB1))

    def body_lines(self, width: int, height: int) -> Sequence[Text]:
        look, bandit = self.look, self.bandit
        revealed, cells = bandit.total >= PULLS, max(5, min(40, width - 48))
        terms = [bandit.terms(arm, UCB1_C) if bandit.pulls[arm] else None for arm in range(ARMS)]
        top = max((sum(each) for each in terms if each), default=1)
        key = legend(look, "mean") if self._advised else Text()
        key.pad_right(cells + 7 - key.cell_len)
        lines = [look.text(("  arm  pulls  mean  ", "muted"), key, (" true mean" * revealed, "muted"))]
        for arm, each in enumerate(terms):
            upcoming = self._advised and arm == bandit.choose(UCB1)
            if each is None:
                picture = look.text(("never pulled".ljust(cells + 7), "muted"))
            elif self._advised:
                picture = value_and_bonus(look, *each, top, cells, upcoming) + Text(f" {sum(each):5.2f} ")
            else:
                picture = look.text((bar(each[0], cells), "bar"), " " * 7)
            best = bandit.means[arm] == MEANS[-1]
            truth = (f" {bandit.means[arm]:.2f}{' best' * best}" * revealed, "good" if best else "muted")
            counts = f"{bandit.pulls[arm]:>7} {f'{each[0]:.2f}' if each else '–':>5}  "
            lines.append(
                look.text((f"{'▸' if upcoming else ' '}  {arm + 1} ", "key"), counts, picture, truth)
            )
        paid = f"Arm {self._last[0] + 1} paid {self._last[1]:.2f}. " if self._last else ""
        total = sum(bandit.rewards[arm] for arm in range(ARMS))
        earned = f"You have {total:.2f} after {plural(bandit.total, 'pull')}."
        lines += [Text(), look.text((paid, "strong"), earned)]
        if revealed:
            regret = (
                f"Always pulling the best arm would have earned about *{bandit.regret:.1f}* more. That is "
                "your *regret*: the price of not knowing."
            )
            lines = self.with_moral(lines, regret, width, height)
        return self.with_moral(lines, ADVICE * self._advised, width, height)
