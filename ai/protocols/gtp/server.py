"""Reads GTP commands and answers them."""

import inspect
import time
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from ....games import PASS, Game, UserError
from ...mcts.snapshot import Snapshot
from ...players.engine import Engine
from ...players.player import RESIGN, Control
from ...players.spec import Spec
from ..controller import Channel, HostedPlayer
from . import syntax
from .board import Handler
from .clock import GtpClock, TimeSettings
from .go import board_for

Cleanup = Callable[
    [Any, list[str]], str
]  # from a game and the search's favourites, a move in place of a pass


class GtpServer:
    def __init__(self, game: Game, hosted: HostedPlayer, channel: Channel, rules_given: bool = False) -> None:
        self._hosted, self._channel = hosted, channel
        self._board = board_for(game, rules_given)
        self._analyst = hosted.player if isinstance(hosted.player, Engine) else Engine(Spec())
        self._time: TimeSettings | None = None
        self._clocks = GtpClock(), GtpClock()
        self._id, self._answering, self._quit = "", False, False
        self._commands: dict[str, Handler] = {
            "protocol_version": lambda: "2",
            "name": lambda: "mctsplay",
            "version": lambda: version("mctsplay"),
            "known_command": lambda name: str(name in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": lambda: setattr(self, "_quit", True),
            "boardsize": self._boardsize,
            "clear_board": self._clear_board,
            "komi": lambda komi: self._board.set_komi(syntax.real(komi)),
            "play": lambda color, move: self._board.play(syntax.color(color), syntax.vertex(move)),
            "genmove": lambda color: self._genmove(syntax.color(color), Control()),
            "reg_genmove": lambda color: self._choose(syntax.color(color), Control(), seed=0),
            "undo": self._board.undo,
            "loadsgf": lambda path, number=None: self._board.load(path, number and syntax.integer(number)),
            "time_settings": self._time_settings,
            "kgs-time_settings": lambda *words: self._set_clocks(TimeSettings.from_kgs(words)),
            "time_left": self._time_left,
            "list_games": lambda: game.title,
            "set_game": self._set_game,
            "final_score": self._board.score,
            "showboard": lambda: f"\n{self._board.game}",
            "lz-analyze": self._analyze,
            "lz-genmove_analyze": self._genmove_analyze,
            "kata-analyze": lambda *arguments: self._analyze(*arguments, katago=True),
            "kata-genmove_analyze": lambda *arguments: self._genmove_analyze(*arguments, katago=True),
        }
        if game.rule_sets:
            self._commands["kgs-rules"] = lambda rules: self._board.set_rules(rules.lower())
        self._commands |= self._board.commands(self._genmove)

    def serve(self) -> None:
        """Until `quit` or the end of the input."""
        for line in self._channel:
            if words := line.partition("#")[0].split():
                self._id = words.pop(0) if syntax.is_integer(words[0]) else ""
                self._answer(*words)
            if self._quit:
                return
            self._hosted.ponder(self._channel.any_input())

    def _answer(self, name: str = "", *arguments: str) -> None:
        self._answering = False
        try:
            if name not in self._commands:
                raise syntax.Failure("unknown command")
            try:
                inspect.signature(self._commands[name]).bind(*arguments)
            except TypeError:
                raise syntax.syntax_error() from None
            mark, text = "=", self._commands[name](*arguments) or ""
        except UserError as error:
            mark, text = "?", str(error)
        self._channel.send("" if self._answering else f"{mark}{self._id} {text}\n")

    def _set_game(self, *name: str) -> None:
        if " ".join(name).lower() != self._board.game.title.lower():
            raise syntax.Failure("unsupported game")

    def _boardsize(self, size: str) -> None:
        self._board.resize(syntax.integer(size))
        self._clear_board()

    def _clear_board(self) -> None:
        self._board.clear()
        self._hosted.new_game(self._board.game)
        self._clocks = GtpClock(self._time), GtpClock(self._time)

    def _time_settings(self, main: str, period: str, stones: str) -> None:
        self._set_clocks(TimeSettings(syntax.real(main), syntax.real(period), syntax.integer(stones)))

    def _set_clocks(self, settings: TimeSettings) -> None:
        self._time = settings
        self._hosted.prepare(self._board.game)
        self._clocks = GtpClock(self._time), GtpClock(self._time)

    def _time_left(self, color: str, seconds: str, stones: str) -> None:
        self._clocks[syntax.color(color)].correct(syntax.real(seconds), syntax.integer(stones))
        self._hosted.prepare(self._board.game)

    def _choose(self, color: int, control: Control, cleanup: Cleanup | None = None, **defaults: Any) -> str:
        game = self._board.turn_of(color)
        if game.is_over() or game.must_pass():
            return PASS
        move, snapshot = self._hosted.choose(game, self._clocks[color].time_left(game), control, **defaults)
        if snapshot and control.report:
            control.report(snapshot)
        if cleanup and move == PASS:
            return cleanup(game, [child.move for child in snapshot.children] if snapshot else [])
        return move

    def _genmove(self, color: int, control: Control, cleanup: Cleanup | None = None) -> str:
        began = time.monotonic()
        move = self._choose(color, control, cleanup)
        if move != RESIGN:
            self._board.play(color, move)
            self._hosted.await_reply(self._board.turn_of(self._board.game.to_move))
        self._clocks[color].spend(time.monotonic() - began)
        return move

    def _analyze(self, *arguments: str, katago: bool = False) -> None:
        color, control = self._begin_stream(arguments, katago)
        control.stopped = self._channel.any_input()
        game = self._board.turn_of(color)
        if not game.is_over() and control.report:
            control.report(self._analyst.analyze(game, control, unlimited=True))
        control.stopped.wait()  # a proof ends the search, but only input ends the answer

    def _genmove_analyze(self, *arguments: str, katago: bool = False) -> None:
        self._channel.send(f"play {self._genmove(*self._begin_stream(arguments, katago))}")

    def _begin_stream(self, arguments: tuple[str, ...], katago: bool) -> tuple[int, Control]:
        """Open an answer whose lines follow as the search goes on."""
        request = syntax.Request.parse(arguments, katago)

        def report(snapshot: Snapshot) -> None:
            if line := request.line(snapshot):  # an empty line would end the answer
                self._channel.send(line)

        self._answering = True
        self._channel.send(f"={self._id}")
        color = self._board.game.to_move if request.color is None else request.color
        return color, Control(report, request.seconds)
