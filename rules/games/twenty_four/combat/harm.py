"""A blow: armor, where the wounds land, and the weapon's property."""

from rules.games.twenty_four.combat.effects import drain, lose, watching, wound
from rules.games.twenty_four.model.body import LIMBS, PARTS, Part
from rules.games.twenty_four.model.play import Exchange, Option, Play


def split_blow(now: Exchange, *, crushing: bool) -> tuple[int, int]:
    """Return the wounds that armor turns into stamina loss, and those that land on the body."""
    wounds = now.action.weapon.wounds
    mitigated = min(wounds, max(now.target.mitigation - crushing, 0))
    return mitigated, wounds - mitigated


def strike(play: Play, now: Exchange) -> None:
    action, target = now.action, now.target
    mitigated, landing = split_blow(now, crushing=action.crushing)
    play.state.note_hurt(target, now.actor.id)
    with watching(play, target):
        drain(play, target, "stamina", mitigated, "as armor takes the blow")
        if action.outcome != "Partial Critical":
            wound(play, target, "head" if action.outcome == "Legendary" else "core", landing)
        elif landing:
            action.landing_wounds = landing
            now.then("limb")


def trigger_property(play: Play, now: Exchange) -> None:
    """Crushing is not here: it applied with the blow."""
    match now.action.weapon.trait:
        case "precision":
            lose(play, now.target, "stamina", 1, "to Bleed")
        case "chopping":
            lose(play, now.target, "integrity", min(now.target.integrity, 2), "to chopping")


def _hit(limb: Part) -> Option:
    def take(play: Play, now: Exchange) -> None:
        with watching(play, now.target):
            wound(play, now.target, limb, now.action.landing_wounds)

    return Option(take, lambda now: now.target.wounds[limb] < PARTS[limb].most)


def _disable(limb: Part) -> Option:
    def take(play: Play, now: Exchange) -> None:
        with watching(play, now.target):
            wound(play, now.target, limb, PARTS[limb].hampers_at - now.target.wounds[limb])

    return Option(take, lambda now: not now.target.hampered(limb))


LIMBS_TO_HIT = {id_: _hit(limb) for id_, limb in LIMBS.items()}
LIMBS_TO_DISABLE = {id_: _disable(limb) for id_, limb in LIMBS.items()}
