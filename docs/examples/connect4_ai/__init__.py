"""What the players know about Connect Four. This folder belongs at ai/games/connect4/."""

from mctsplay.ai.games import Profile, lazy

PROFILE = Profile(
    guide=lazy("connect4.guide:new_guide"),
    guided_settings=lambda game: {"priors": True, "c": 0.9},
    levels=((10, 2.0), (100, 1.0), (1000, 0.0), (10_000, 0.0)),
    encoder=lazy("connect4.encoder:ConnectFourEncoder"),
)
