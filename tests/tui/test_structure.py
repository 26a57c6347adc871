"""The screens stay shallow, and are made of parts."""

import importlib
import inspect
import pkgutil
from operator import attrgetter

import pytest
from textual.actions import parse
from textual.screen import Screen
from textual.widget import Widget

import mctsplay.tui
from mctsplay.ai.players.spec import Spec
from mctsplay.games import TicTacToe
from mctsplay.sgf import Collection, Document
from mctsplay.tui.play.screens import PlayScreen, WatchScreen
from mctsplay.tui.replay import ReplayScreen
from mctsplay.tui.session.session import Session

DEEPEST = 3


def is_ours(kind):
    return kind.__module__.startswith("mctsplay.")


def test_no_screen_or_widget_is_more_than_three_of_our_classes_deep():
    names = (module.name for module in pkgutil.walk_packages(mctsplay.tui.__path__, "mctsplay.tui."))
    found = (each for name in names for each in vars(importlib.import_module(name)).values())
    widgets = {
        each for each in found if isinstance(each, type) and issubclass(each, Widget) and is_ours(each)
    }
    assert sum(issubclass(each, Screen) for each in widgets) > 15
    for widget in widgets:
        chain = list(filter(is_ours, widget.__mro__))
        assert len(chain) <= DEEPEST, chain


@pytest.mark.parametrize(
    "make",
    [
        lambda _: PlayScreen(Session.new(TicTacToe(), (None, None))),
        lambda _: WatchScreen(Session.new(TicTacToe(), [Spec.parse("random")] * 2)),
        lambda folder: ReplayScreen(Document(Collection("(;SZ[9])"), folder / "game.sgf")),
    ],
    ids=["play", "watch", "replay"],
)
async def test_every_key_leads_to_a_method_that_takes_its_arguments(terminal, tmp_path, make):
    async with terminal(lambda: make(tmp_path)) as shown:
        screen = shown.screen
        for binding in (each for kind in filter(is_ours, type(screen).__mro__) for each in kind.BINDINGS):
            owner, action, arguments = parse(binding.action)
            if action != "part":
                arguments = f"{owner}.action_{action}".lstrip("."), arguments
            inspect.signature(attrgetter(arguments[0])(screen)).bind(*arguments[1])  # or raise
