"""Changing a record, and saving it. The file changes only on a save."""

from collections.abc import Callable
from pathlib import Path

from ...ai.review import own_comment, set_own_comment
from ...games import IllegalMove, UserError
from ...games.folders import data_folder
from ...games.text import plural
from ...sgf import Document, Node, Taken, create_numbered
from ..dialogs import Confirm, typed_record
from ..frame import Frame
from ..keys import bindings, key
from .moves import move_name
from .notes import CommentEditor
from .reader import Reader


class Editor:
    """Tries moves, writes comments and prunes, at the reader's place."""

    def __init__(self, frame: Frame, reader: Reader, main_line_changed: Callable[[], None]) -> None:
        self._frame, self._reader, self._main_line_changed = frame, reader, main_line_changed
        self._tried: set[Node] = set()  # the moves added here, which `undo` may take out again

    def try_move(self, move: str) -> None:
        reader = self._reader
        try:
            is_new = reader.browser.play(move)
        except IllegalMove as error:
            self._frame.say(error, "bad")
            return
        reader.stop_autoplay()
        if is_new:
            self._tried.add(reader.browser.node)
            reader.document.changed = True
        reader.arrive()

    def undo(self) -> None:
        reader, node = self._reader, self._reader.browser.node
        if node in self._tried and not node.children and not node.comment:
            reader.browser.delete()
            reader.document.changed = True
            reader.arrive()
        else:
            reader.step(-1)

    def comment(self) -> None:
        browser, node = self._reader.browser, self._reader.browser.node

        def written(text: str | None) -> None:
            if text is not None:
                set_own_comment(node, text)
                self._edited()

        move = f"move {browser.cursor.move_number}, {move_name(browser.record, node)}"
        title = f"Comment on {move if node.is_move else 'this position'}"
        self._frame.app.push_screen(CommentEditor(title, own_comment(node)), written)

    def promote(self) -> None:
        last = self._reader.browser.line()[-1]
        if last in self._reader.record.main_line():
            self._frame.say("This is the main line already.", "muted")
            return
        last.promote()
        self._edited(main_line=True)

    def delete(self) -> None:
        browser, node = self._reader.browser, self._reader.browser.node

        def agreed() -> None:
            on_main_line = browser.on_main_line
            browser.delete()
            self._edited(on_main_line)

        if node is browser.record.root:
            self._frame.say("The start cannot be deleted.", "muted")
            return
        later = sum(each.is_move for each in node.walk()) - node.is_move
        rest = f" and the {plural(later, 'move')} after it" * bool(later)
        self._frame.confirm(f"Delete {move_name(browser.record, node)}{rest}?", agreed)

    def _edited(self, main_line: bool = False) -> None:
        if main_line:
            self._main_line_changed()
        self._reader.document.changed = True
        self._reader.go()


class SaveFirst(Confirm):
    """Only a plain no throws work away."""

    BINDINGS = bindings(key("escape,q", "dismiss(None)"))


class Saver:
    """Saves a document, and sees that no change to it is lost without a word."""

    def __init__(self, frame: Frame, document: Document) -> None:
        self._frame, self._document = frame, document

    def save(self) -> bool:
        return self._attempt(self._document.save)

    def save_as(self) -> None:
        def save(name: str, replace: bool) -> None:
            self._attempt(lambda: self._document.save_as(typed_record(name), replace))

        self._frame.ask_where_to_save(self._document.path.with_suffix(".sgf"), save)

    def before_leaving(self, leave: Callable[[], object]) -> None:
        def answered(save: bool | None) -> None:
            if save is False:
                self._document.changed = False
            if save is False or (save and self.save()):
                leave()

        if self._document.changed:
            question = SaveFirst(f"Save the changes to {self._document.path.name[:40]}? Esc stays.")
            self._frame.app.push_screen(question, answered)
        else:
            leave()

    def rescue(self) -> None:
        """Ctrl+C or a closed terminal gives no chance to ask, so unsaved work goes to a file of its own."""
        document, folder, farewell = self._document, data_folder() / "unsaved", self._frame.shell.farewell
        if not document.changed:
            return
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path = create_numbered(folder / f"{document.path.stem}.sgf", document.collection.text())
            farewell.append(f"Your unsaved changes are in {path}")
        except (OSError, UserError) as error:
            farewell.append(f"Your unsaved changes could not be kept: {error}")

    def _attempt(self, save: Callable[[], Path]) -> bool:
        frame, before = self._frame, self._document.path
        try:
            path = save()
        except Taken as taken:
            raise FileExistsError from taken
        except (OSError, UserError) as error:
            frame.say(f"Not saved: {getattr(error, 'strerror', error)}. S saves somewhere else.", "alarm")
            return False
        frame.say(f"Saved to {path.name}" + f"; {before.name} is left as it was" * (path != before), "good")
        if (line := f"Saved to {path.absolute()}") not in frame.shell.farewell:
            frame.shell.farewell.append(line)
        frame.redraw()
        return True
