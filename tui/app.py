"""The app. It opens the screens that lead back to the one that asks, so that no two import each other."""

from .lessons import lesson_screen
from .lessons.lesson import Lesson
from .play.game_screen import GameScreen
from .replay import ReplayScreen
from .shell import Shell


class MctsplayApp(Shell):
    def on_game_screen_review_wanted(self, wanted: GameScreen.ReviewWanted) -> None:
        self.push_screen(ReplayScreen.after_game(wanted.session))

    def on_lesson_turned(self, turned: Lesson.Turned) -> None:
        self.switch_screen(lesson_screen(turned.index))
