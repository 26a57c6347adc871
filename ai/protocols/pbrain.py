"""Gomocup's protocol. Points are `x,y` from 0 at the top left."""

import inspect
import re
import time
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from ...games import BLACK, PASS, WHITE, Gomoku, Point, UserError
from ..mcts.settings import MEBIBYTE
from ..players.external.pbrain import RULE_CODES
from ..players.player import RESIGN, Control, TimeLeft
from ..players.time_control import seconds_for_move
from .controller import Channel, HostedPlayer

GAME_NAME = Gomoku.name
OURS, THEIRS = 1, 2  # as BOARD writes them
UNLIMITED = 2**31 - 1  # as time_left writes it
BESIDE_THE_TREE = 240  # MiB: Python and the compiled code
SMALLEST_TREE, LARGEST_TREE = 16, 1024

Stones = dict[Point, int]  # whose stone is on each point, in the order played


class Refusal(UserError):
    """The message follows ERROR."""


class PbrainServer:
    def __init__(self, rules: str, hosted: HostedPlayer, channel: Channel) -> None:
        self._hosted, self._channel = hosted, channel
        self._size: tuple[int, int] | None = None
        self._stones: Stones = {}
        self._info = {"rule": RULE_CODES[rules]}
        self._ended = False
        self._commands: dict[str, Callable[..., str | None]] = {
            "START": lambda size: self._start(size, size),
            "RECTSTART": self._start,
            "RESTART": lambda: self._start(*self._board_size()),
            "BEGIN": self._begin,
            "TURN": lambda x, y: self._move(self._with(self._stones, x, y, THEIRS)),
            "PLAY": self._play,
            "TAKEBACK": self._take_back,
            "ABOUT": lambda: f'name="mctsplay", version="{version("mctsplay")}"',
        }

    def serve(self) -> None:
        """Until END or the end of the input."""
        for line in self._channel:
            name, _, rest = line.partition(" ")
            try:
                answer = self._answer(name.upper(), rest) if name else None
            except UserError as error:
                answer = f"ERROR {error}"
            if self._ended:
                return
            if answer:
                self._channel.send(answer)
            self._hosted.ponder(self._channel.any_input())

    def _answer(self, name: str, rest: str) -> str | None:
        if name == "END":
            self._ended = True
        elif name == "INFO":  # never answered: the manager is not listening
            if pair := re.fullmatch(r"(\w+)\s+(-?[0-9]{1,20})", rest.strip()):
                self._note(pair[1].lower(), int(pair[2]))
        elif name == "BOARD":
            return self._board(self._lines_until_done())
        elif name in self._commands:
            command = self._commands[name]
            return command(*_numbers(rest, len(inspect.signature(command).parameters)))
        else:
            if name == "SWAP2BOARD":
                self._lines_until_done()
            return f"UNKNOWN command {name[:40]!a}"
        return None

    def _note(self, key: str, value: int) -> None:
        if key in ("rule", "timeout_turn", "timeout_match", "time_left", "max_memory"):
            self._info[key] = value
        if key == "timeout_match":
            self._info["time_left"] = value or UNLIMITED

    def _start(self, width: int, height: int) -> str:
        if width not in Gomoku.sizes or height not in Gomoku.sizes:
            raise Refusal(f"the size must be {Gomoku.sizes[0]} to {Gomoku.sizes[-1]}")
        if self._stones and "timeout_match" in self._info:
            self._note("timeout_match", self._info["timeout_match"])
        self._size, self._stones = (width, height), {}
        self._hosted.new_game(Gomoku(self._size))
        return "OK"

    def _begin(self) -> str:
        if self._stones:
            raise Refusal("BEGIN needs an empty board")
        return self._move({})

    def _lines_until_done(self) -> list[str]:
        lines = []
        for line in self._channel:
            if line.upper() == "DONE":
                return lines
            if _is_end(line):
                break
            if line and len(lines) <= Gomoku.sizes[-1] ** 2:  # one more than fits is enough to refuse
                lines.append(line)
        self._ended = True
        raise Refusal("DONE is missing")

    def _board(self, lines: list[str]) -> str:
        stones: Stones = {}
        for line in lines:
            stones = self._with(stones, *_numbers(line, 3))
        return self._move(stones)

    def _play(self, x: int, y: int) -> str:
        self._stones = self._with(self._stones, x, y, OURS)
        return f"{x},{y}"

    def _take_back(self, x: int, y: int) -> str:
        if self._stones.pop((x, y), None) is None:
            raise Refusal(f"there is no stone on {x},{y}")
        return "OK"

    def _board_size(self) -> tuple[int, int]:
        if self._size is None:
            raise Refusal("send START first")
        return self._size

    def _with(self, stones: Stones, x: int, y: int, owner: int) -> Stones:
        width, height = self._board_size()
        if x >= width or y >= height or (x, y) in stones:
            raise Refusal(f"{x},{y} is {'occupied' if (x, y) in stones else 'off the board'}")
        if owner not in (OURS, THEIRS):
            raise Refusal(f"a stone must be 1 or 2, not {owner}")
        return stones | {(x, y): owner}

    def _move(self, stones: Stones) -> str:
        """Our answer to these stones, which become the board only if there is one."""
        began, game = time.monotonic(), self._game(stones)
        if game.is_over():
            raise Refusal("the game is over")
        control = Control(stopped=self._channel.future_input(_is_end))
        move = (
            PASS
            if game.must_pass()
            else self._hosted.choose(game, self._clock(game), control, **self._settings()).move
        )
        self._ended = control.stopped.is_set()
        if move == RESIGN:  # the protocol has no word for it
            move = game.sensible_moves()[0]
        if not (point := game.point_of(move)):
            raise Refusal("renju forbids every empty point")
        self._stones = stones | {point: OURS}
        self._hosted.await_reply(game.after([move]))
        if self._info.get("time_left", UNLIMITED) != UNLIMITED:  # in case the manager does not say again
            self._info["time_left"] -= round(1000 * (time.monotonic() - began))
        return f"{point[0]},{point[1]}"

    def _game(self, stones: Stones) -> Gomoku:
        rule = self._info["rule"]  # a sum of flags
        if rule & ~sum(RULE_CODES.values()):
            raise Refusal(f"rule {rule} is not supported: only 0, 1 (exactly five) and 4 (renju) are")
        rules = next(name for name, flag in reversed(RULE_CODES.items()) if rule & flag == flag)
        game, owners = Gomoku(self._board_size(), rules), list(stones.values())
        ours = WHITE if owners.count(THEIRS) > owners.count(OURS) else BLACK
        for point, owner in stones.items():
            game.force(ours if owner == OURS else ours ^ 1, game.move_at(point))
        game.position.to_move = ours
        return game

    def _clock(self, game: Gomoku) -> TimeLeft | None:
        """Whichever limit is the tighter."""
        info, clocks = self._info, []
        if "timeout_turn" in info:
            clocks.append(TimeLeft(max(0, info["timeout_turn"]) / 1000, moves=1))
        if info.get("time_left", UNLIMITED) != UNLIMITED and info.get("timeout_match") != 0:
            clocks.append(TimeLeft(max(0, info["time_left"]) / 1000))
        return min(clocks, key=lambda clock: seconds_for_move(game, clock), default=None)

    def _settings(self) -> dict[str, Any]:
        settings = {"threads": 1, "resign": False}  # Gomocup gives a brain one core
        if limit := self._info.get("max_memory"):
            settings["memory"] = min(LARGEST_TREE, max(SMALLEST_TREE, limit // MEBIBYTE - BESIDE_THE_TREE))
        return settings


def _is_end(line: str | None) -> bool:
    return line is not None and line.upper() == "END"


def _numbers(text: str, count: int) -> list[int]:
    words = [word.strip() for word in text.split(",")] if text.strip() else []
    if len(words) != count or not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        wanted = ("no arguments", "a number", "X,Y", "X,Y,STONE")[count]
        raise Refusal(f"expected {wanted}, not {text[:40]!a}")
    return [int(word) for word in words]
