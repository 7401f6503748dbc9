"""What stays on sheets when a pack goes."""

from collections.abc import Iterator

from rules.games.corpses.homebrew.conditions import CONDITIONS
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.state import State
from rules.text import Text, Words, bold, some


def leftovers(state: State, rules: HouseRules) -> Iterator[Words]:
    """Yield a line for each built-in condition that somebody has as a pack changed it, though no pack does now."""
    for name in CONDITIONS:
        bearers = [who for who in state.combatants if name in who.definitions]
        if bearers and name not in rules.book.homebrew:
            yield Text(
                "The homebrew {} stays on {} until it ends. For the book's now, `/gm set` them `no homebrew "
                "condition {}`.",
                bold(name),
                some(bearers),
                name,
            )
