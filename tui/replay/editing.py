"""Changing a record: trying moves, comments, pruning and saving. The file changes only on a save."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from ...ai.review import own_comment, set_own_comment, stored
from ...games import PASS, IllegalMove, UserError
from ...games.text import plural
from ...sgf import Node, Taken, create_numbered
from ..dialogs import Confirm, Prompt, typed_record
from ..session.preferences import data_folder
from .moves import move_name
from .notes import CommentEditor
from .reading import ReadingScreen


class SaveFirst(Confirm):
    """Only a plain no throws work away."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "dismiss(None)")]


class EditingScreen(ReadingScreen):
    _tried: frozenset[Node] = frozenset()  # the moves added here, which `u` may take out again

    def edited(self) -> None:
        self.document.changed = True
        self.go(None)

    def main_line_changed(self) -> None:
        self.review = stored(self.record)

    # Moves and comments.

    def try_move(self, move: str) -> None:
        try:
            is_new = self.browser.play(move)
        except IllegalMove as error:
            self.say(error, "bad")
            return
        self.stop_autoplay()
        if is_new:
            self._tried |= {self.browser.node}
            self.document.changed = True
        self.arrive()

    def action_pick(self) -> None:
        if self.board.cursor_shown or self.previewing:
            super().action_pick()
        else:  # nobody means to play on a point that they cannot see
            self.action_cursor(0, 0)

    def action_pass(self) -> None:
        self.try_move(PASS)

    def action_undo(self) -> None:
        node = self.browser.node
        if node in self._tried and not node.children and not node.comment:
            self.browser.delete()
            self.document.changed = True
            self.arrive()
        else:
            self.action_step(-1)

    def action_comment(self) -> None:
        node, number = self.browser.node, self.browser.cursor.move_number

        def written(text: str | None) -> None:
            if text is not None:
                set_own_comment(node, text)
                self.edited()

        place = f"move {number}, {move_name(self.record, node)}" if node.is_move else "this position"
        self.app.push_screen(CommentEditor(f"Comment on {place}", own_comment(node)), written)

    def action_promote(self) -> None:
        last = self.browser.line()[-1]
        if last in self.record.main_line():
            self.say("This is the main line already.", "muted")
            return
        last.promote()
        self.main_line_changed()
        self.edited()

    def action_delete(self) -> None:
        node = self.browser.node

        def answered(yes: bool | None) -> None:
            if yes:
                on_main_line = self.browser.on_main_line
                self.browser.delete()
                if on_main_line:
                    self.main_line_changed()
                self.edited()

        if node is self.record.root:
            self.say("The start cannot be deleted.", "muted")
            return
        later = sum(each.is_move for each in node.walk()) - node.is_move
        rest = f" and the {plural(later, 'move')} after it" * bool(later)
        self.app.push_screen(Confirm(f"Delete {move_name(self.record, node)}{rest}?"), answered)

    # Saving.

    def action_save(self) -> bool:
        return self._saving(self.document.save)

    def action_save_as(self) -> None:
        def save(text: str | None, replace: bool | None = False) -> None:
            if text:
                try:
                    self._saving(lambda: self.document.save_as(typed_record(text), bool(replace)))
                except Taken:
                    question = Confirm(f"{typed_record(text).name} exists. Replace it?")
                    self.app.push_screen(question, lambda yes: save(text, yes) if yes else None)

        self.app.push_screen(
            Prompt("Save as:", str(self.document.path.with_suffix(".sgf")), check=typed_record), save
        )

    def _saving(self, save: Callable[[], Path]) -> bool:
        before = self.document.path
        try:
            path = save()
        except Taken:
            raise
        except (OSError, UserError) as error:
            self.say(f"Not saved: {getattr(error, 'strerror', error)}. S saves somewhere else.", "alarm")
            return False
        self.say(f"Saved to {path.name}" + f"; {before.name} is left as it was" * (path != before), "good")
        if (line := f"Saved to {path.absolute()}") not in self.shell.farewell:
            self.shell.farewell.append(line)
        self.redraw()
        return True

    # Leaving.

    def action_finish(self) -> None:
        self._settle(self.app.exit)

    def action_back(self) -> None:
        if self.panel.chosen:
            self.panel.choose(None)
        elif not self.browser.on_main_line:
            self.go(self.browser.to_main_line())
        elif len(self.app.screen_stack) > 2:
            self._settle(self.shell.leave)

    def _settle(self, then: Callable[[], object]) -> None:
        def answered(save: bool | None) -> None:
            if save is False:
                self.document.changed = False
            if save is False or (save and self.action_save()):
                then()

        if self.document.changed:
            self.app.push_screen(
                SaveFirst(f"Save the changes to {self.document.path.name[:40]}? Esc stays."), answered
            )
        else:
            then()

    def on_unmount(self) -> None:
        """Ctrl+C or a closed terminal gives no chance to ask, so unsaved work goes to a file of its own."""
        if not self.document.changed:
            return
        folder = data_folder() / "unsaved"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path = create_numbered(folder / f"{self.document.path.stem}.sgf", self.document.collection.text())
            self.shell.farewell.append(f"Your unsaved changes are in {path}")
        except (OSError, UserError) as error:
            self.shell.farewell.append(f"Your unsaved changes could not be kept: {error}")
