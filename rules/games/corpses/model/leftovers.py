"""What stays on sheets when a pack goes."""

from collections.abc import Iterator

from rules.games.corpses.homebrew.conditions import CONDITIONS
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.state import State
from rules.text import bold, some


def leftovers(state: State, rules: HouseRules) -> Iterator[str]:
    """Yield a line for each built-in condition that somebody has as a pack changed it, though no pack does now."""
    for name in CONDITIONS:
        bearers = [str(who) for who in state.combatants if name in who.definitions]
        if bearers and name not in rules.book.homebrew:
            yield (
                f"The homebrew {bold(name)} stays on {some(bearers)} until it ends. "
                f"For the book's now, `/gm set` them `no homebrew condition {name}`."
            )
