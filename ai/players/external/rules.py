"""Where another program's rules may differ from ours."""

from ....games import NOBODY, Game, Go


def kgs_name(rules: str) -> str:
    """As `kgs-rules` spells it."""
    return rules.replace("new-zealand", "new_zealand")


def other_rules_allow(game: Game, move: str) -> bool:
    """Whether some rule set lets the player to move take this point.

    In Go, none allows retaking a ko at once, or a lone stone's suicide, which changes nothing.
    """
    point = game.point_of(move)
    if not game.rule_sets or point is None or game.is_over() or game.stone_at(point) != NOBODY:
        return False
    if not isinstance(game, Go):
        return True
    position, code = game.position, game.encode(move)
    return not position.is_ko(code) and position.key_after(code) != position.stones_key
