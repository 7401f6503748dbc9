"""Simple and wild tactics."""

from collections.abc import Collection

from rules.engine.commands import Answer, Command, Next
from rules.games.twenty_four.combat.action import why_not
from rules.games.twenty_four.combat.harm import split_blow
from rules.games.twenty_four.combat.position import open_moves
from rules.games.twenty_four.flow.offers import targets
from rules.games.twenty_four.flow.pending import brace, is_offered, offered
from rules.games.twenty_four.model.body import LIMBS
from rules.games.twenty_four.model.commands import Declare
from rules.games.twenty_four.model.house_rules import HouseRules
from rules.games.twenty_four.model.play import Exchange
from rules.games.twenty_four.model.sheet import Sheet
from rules.games.twenty_four.model.state import State
from rules.games.twenty_four.model.terrain import SPOTS
from rules.games.twenty_four.model.tokens import Intent


def policy(state: State, rules: HouseRules, who: Sheet | None, aim_at: Collection[int] = ()) -> Command:
    if now := Exchange.of(state):
        return Answer(choice=usual(now))
    assert who
    enemies = sorted(targets(state, who), key=lambda enemy: enemy.stamina)
    enemies = [enemy for enemy in enemies if enemy.id in aim_at] or enemies
    for intent in _plan(who):
        for target in enemies:
            if not why_not(state, who, intent, target) and (intent != "position" or _has_move(state, who, target)):
                return Declare(
                    actor=who.id, intent=intent, target=target.id, weapon=_weapon(state, who, intent, target)
                )
    return Next()


def usual(now: Exchange) -> str:
    """Return the answer to the open question."""
    return next((id_ for id_ in _preferred(now) if is_offered(now, id_)), None) or offered(now)[0]


def _plan(who: Sheet) -> tuple[Intent, ...]:
    """Get out of a hazard, else do harm, else get into reach; failing that, any success brings a Minor."""
    first: tuple[Intent, ...] = ("position",) if who.spot == "hazard" else ()
    return (*first, "harm", "position", "control", "read", "tempo")


def _weapon(state: State, who: Sheet, intent: Intent, target: Sheet) -> str | None:
    weapons = who.weapons_at(state.range(who, target)) if intent == "harm" else []
    return max(weapons, key=lambda weapon: weapon.wounds).name if weapons else None


def _has_move(state: State, who: Sheet, target: Sheet) -> bool:
    return not set(open_moves(state, who, target)).isdisjoint(_wanted_moves(state, who, target))


def _wanted_moves(state: State, who: Sheet, target: Sheet) -> list[str]:
    out_of_reach = state.range(who, target) == "separated" and not who.weapons_at("separated")
    return _those_that_fit({"Close": out_of_reach, "Take ground": who.spot == "hazard", "Reorient": True})


def _those_that_fit(answers: dict[str, object]) -> list[str]:
    return [id_ for id_, fits in answers.items() if fits]


def _preferred(now: Exchange) -> list[str]:
    """Answers, best first. They need not all be on offer."""
    target, has_goal = now.target, now.actor.side in now.state.goals
    match now.action.steps[0]:
        case "package":
            return [*_those_that_fit({"Minor and property": _property_pays(now)}), "Two Minors", "Two Minors and Major"]
        case "minor":
            rams = target.integrity and SPOTS[target.spot].blocks_push
            dunks = "hazard" in now.state.terrain and target.spot == "open"
            return [
                *_those_that_fit({"Advance goal": has_goal, "Push": rams or dunks}),
                "Drain stamina",
                "Damage armor",
            ]
        case "major":
            return [*_those_that_fit({"Pin": target.footing <= 2, "Seize objective": has_goal}), "Exhaust"]
        case "limb" | "disable":
            arms = [id_ for id_, limb in LIMBS.items() if limb != "legs" and not target.hampered(limb)]
            return sorted(arms, key=lambda id_: -target.wounds[LIMBS[id_]])
        case "move":
            return _wanted_moves(now.state, now.actor, target)
        case "ground":
            return ["high ground", "cover", "open"]
        case "landing":
            return ["hazard", "corner", "wall", "slippery", "open"]
        case "blocked push":
            return [brace(now)]
    return []


def _property_pays(now: Exchange) -> bool:
    """Return whether it does more than the second Minor that it costs."""
    match now.action.weapon.trait:
        case "precision":
            return now.target.integrity > 0
        case "chopping":
            return now.target.integrity > 2
    return split_blow(now, crushing=True) != split_blow(now, crushing=False)
