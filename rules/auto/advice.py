"""What a good player would most likely do, which is what autopilot would if it knew no more than they do."""

from dataclasses import replace

from pydantic import BaseModel

from rules.engine.choices import Offer
from rules.engine.commands import Attack, Move, Next
from rules.engine.scene import Scene
from rules.game import AnyGame
from rules.sheets.combatant import Combatant


def advice(game: AnyGame, state: Scene[Combatant], rules: BaseModel, legal: list[Offer]) -> Offer | None:
    """Return the offer to bring into the first row, if any. A foe gets none, since its spells and items are secret."""
    up = state.up()
    if len(up) != 1 or up[0].is_secret or not game.HAS_RULES:
        return None
    seen = replace(state, combatants=[_as_seen(each) for each in state.combatants])
    command = game.policy(seen, rules, up[0])
    if isinstance(command, Next) or (isinstance(command, Move) and any(offer.main for offer in legal)):
        return None
    if isinstance(command, Attack) and command.dual:  # whether two small blows pay depends on secret armor
        return None
    fitting = [offer for offer in legal if offer.command == command and not offer.asks]
    return fitting[0] if fitting and not any(offer.main for offer in fitting) else None


def _as_seen(who: Combatant) -> Combatant:
    """Return a foe as a default sheet that stands where they do."""
    if not (who.is_secret and who.active):
        return who
    return replace(who.blanked(), name=who.name, **{field: getattr(who, field) for field in who.OF_THE_FIGHT})
