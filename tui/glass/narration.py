"""Says in words and numbers what one phase of a simulation did."""

import re
from collections.abc import Sequence

from rich.text import Text

from ...ai.mcts.snapshot import Child, written_terms
from ...ai.mcts.uct import EXPAND, SELECT, SIMULATE
from ...ai.teaching.positions import label
from ...ai.teaching.stepper import Appraisal, Hop, Moment
from ...games.text import plural
from ..look import Look, Part, tally

PHASES = ("Select", "Expand", "Simulate", "Back up")
LISTED = 30  # cells: a longer playout is only counted
WIDE = 70  # cells: with fewer, the sentences are shorter


def narrate(look: Look, moment: Moment, sides: Sequence[str], focus: int, width: int) -> list[Text]:
    """`focus` is the choice along the path whose formulas to show."""
    opening = (f"{PHASES[moment.phase]}. ", "key")
    if moment.phase == SELECT:
        lines = look.wrap(width, opening, *_selection(moment, sides, width >= WIDE))
        return lines + (_choice(look, moment, focus, sides, width) if moment.path else [])
    tell = {EXPAND: _expansion, SIMULATE: _simulation}.get(moment.phase, _backup)
    first, second = tell(moment, sides)
    return look.wrap(width, opening, *first) + look.wrap(width, (second, "muted"))


def _named(hop: Hop, sides: Sequence[str]) -> Part:
    return (f"{sides[hop.mover]}'s {label(hop.move)}", "strong")


def _selection(moment: Moment, sides: Sequence[str], wide: bool) -> list[Part]:
    untried = plural(moment.untried, "untried move")
    if not moment.path:
        return [
            "Walk down the tree by the highest UCT. But a move that was never tried goes first, and the "
            f"start has {untried}, so the walk ends where it began."
        ]
    last = moment.path[-1]
    if moment.ended or moment.proven:
        reason = "the game is over" if moment.ended else "the outcome is proven"
    else:
        reason = (
            f"there {'is' if moment.untried == 1 else 'are'} {untried}" if moment.untried else "the tree ends"
        )
    rule = "At each position, the side to move takes its highest UCT. " if wide else "Take the highest UCT. "
    stop = "The walk stops after " if wide else "After "
    return [rule, stop, _named(last, sides), f", {'where ' * wide}{reason}."]


def _choice(look: Look, moment: Moment, focus: int, sides: Sequence[str], width: int) -> list[Text]:
    """The formula, filled in for the winner and the runner-up, with as much working as fits."""
    hop = moment.path[focus]
    pair = hop.options[:2]
    scores = [each.score for each in pair if each.score is not None]
    digits = next((n for n in (2, 3, 4) if len({round(score, n) for score in scores}) == len(scores)), 2)
    tied = len(scores) == 2 and abs(scores[0] - scores[1]) < 1e-9
    names = max((len(label(each.move)) for each in pair), default=0) + 1

    for indent, steps in ((12, True), (0, True), (0, False)):
        sums = [_sum(look, each, hop, moment, digits, steps) for each in pair]
        longest = max((len(filled) for filled, _ in sums), default=0)
        ranks = ("  chosen", "  tied" if tied else "  runner-up")
        rows = [
            look.text(
                (rank.ljust(indent)[:indent], "muted"),
                (label(each.move).ljust(names), role),
                filled.ljust(longest),
                (total, role),
            )
            for each, (filled, total), rank, role in zip(pair, sums, ranks, ("strong", "plain"), strict=False)
        ]
        if all(row.cell_len <= width for row in rows):
            break
    else:  # each total goes on a line of its own
        rows = [part for row in rows for part in row.divide([names + longest]) if part]

    which = f" {focus + 1} of {len(moment.path)}" * (len(moment.path) > 1)
    title = look.text((f"{sides[hop.mover]}'s choice{which}", "muted"), (" ↑↓" * bool(which), "key"))
    formula = look.math(f", by {moment.formula}")
    for more in (f"{formula}, for n of N visits", formula, ", in a tie" * tied):
        if title.cell_len + len(more) <= width:
            title += look.text((more, "muted"))
            break
    return [title, *(line for row in rows for line in look.wrap(width, row))]


def _sum(look: Look, child: Child, hop: Hop, moment: Moment, digits: int, roomy: bool) -> tuple[str, str]:
    """The formula with its numbers, and what it comes to."""
    if child.proof:
        return f"a proven {child.proof.outcome}, with no bonus", ""
    if child.value is None or not (terms := written_terms(child, digits)):
        return "untried, and so goes first", ""
    n, prior = child.visits, f"{child.prior or 0:.2g}"
    numbers = {"c": f"{moment.c:.3g}", "N": max(hop.parent_visits, 1), "n": n, "P": prior, "Q": terms[0]}
    bonus = re.sub(r"\b[cNnPQ]\b", lambda letter: str(numbers[letter[0]]), moment.formula.partition(" + ")[2])
    value = tally(child.value * n, n) if child.prior is None else terms[0]
    if child.prior is not None and not roomy:
        bonus = bonus.replace(" / ", "/")
    steps = f" = {terms[0]} + {terms[1]}" * roomy
    filled = f"{value} + {bonus}"
    return look.math(filled if roomy else filled.replace(" + ", "+")), f"{steps} = {terms[2]}"


def _expansion(moment: Moment, sides: Sequence[str]) -> tuple[list[Part], str]:
    last = moment.path[-1] if moment.path else None
    if last and last.added:
        guided = last.options and last.options[0].prior is not None
        how = ", the likeliest move here." if guided else ", one of the untried moves."
        why = "It has no wins and no visits yet, so next it needs a result."
        return ["The tree grows by ", _named(last, sides), how], why
    if moment.ended or moment.proven:
        state = "The game is over" if moment.ended else "The outcome is proven"
        return [f"{state} here, so there is nothing to add."], "The result still counts, as any other does."
    visits = plural(last.before.visits if last else 0, "visit")
    if last and not last.before.visits:
        why = "A guided search lists a position's moves all at once."
        return [_named(last, sides), " is the new leaf."], why
    why = "This engine saves time by opening a position only once it has had enough visits."
    return [f"Nothing is added: the last move of the path has had {visits}."], why


def _result(moment: Moment, sides: Sequence[str]) -> Part:
    known = {1.0: f"{sides[0]} wins", 0.0: f"{sides[1]} wins", 0.5: "a draw"}
    return (known.get(moment.reward, f"{moment.reward:.2f} for {sides[0]}"), "strong")


def _simulation(moment: Moment, sides: Sequence[str]) -> tuple[list[Part], str]:
    result = _result(moment, sides)
    if moment.ended:
        return ["The game is already over: ", result, "."], "There is nothing left to play."
    if moment.proven:
        return ["The outcome is certain: ", result, "."], "A proof needs no playout."
    if moment.appraisal:
        return _appraisal(moment, moment.appraisal, sides)
    if not moment.playout:
        return ["An evaluation judges the position: ", result, "."], "It stands in for a playout."
    how = "by quick rules of thumb" if moment.guided_playout else "at random"
    moves = ", ".join(map(label, moment.playout))
    moves = moves if len(moves) <= LISTED else plural(len(moment.playout), "move")
    return [f"Both sides play on {how}. After {moves}: ", result, "."], (
        "These moves do not join the tree. One playout proves little, but the mean of many is a fair guide."
    )


def _appraisal(moment: Moment, appraisal: Appraisal, sides: Sequence[str]) -> tuple[list[Part], str]:
    value, other, share = appraisal
    verdict = ["The network judges the position: ", (f"{value:.2f} for {sides[0]}", "strong"), "."]
    if not share:
        return verdict, "That stands in for a playout. The same look gives priors to the moves from here."
    second = (
        f"A playout of {plural(len(moment.playout), 'move')}" if moment.playout else "The guide's evaluation"
    )
    mixed = f"{1 - share:.2g} × {value:.2f} + {share:.2g} × {other:.2f} = {moment.reward:.2f}"
    return [*verdict, f" {second} gives {other:.2f}."], f"Mixed, the reward is {mixed}."


def _backup(moment: Moment, sides: Sequence[str]) -> tuple[list[Part], str]:
    winner = {1.0: sides[0], 0.0: sides[1]}.get(moment.reward)
    share = f"{moment.reward:.2f} to {sides[0]}'s moves and {1 - moment.reward:.2f} to {sides[1]}'s"
    gain = (
        [(f"{winner} won", "strong"), f", so only {winner}'s moves also gain a win."]
        if winner
        else [("A draw", "strong"), " is half a win for each."]
        if moment.reward == 0.5
        else [f"The reward is shared: {share}."]
    )
    return ["Every move on the path gains a visit. ", *gain], (
        "Each count belongs to the side that made the move, so each side learns to pick its own best."
    )
