"""The words of a question: what is asked, and what each option would do now."""

from rules.games.twenty_four.combat.consequences import LOSSES, PROGRESS
from rules.games.twenty_four.combat.harm import split_blow
from rules.games.twenty_four.combat.position import BLOCKED_LOSSES, off_balance, range_after_push, scores_by_pushing
from rules.games.twenty_four.model.body import LIMBS, PARTS, Reserve
from rules.games.twenty_four.model.gear import PROPERTIES
from rules.games.twenty_four.model.play import Exchange
from rules.games.twenty_four.model.state import Step
from rules.games.twenty_four.model.terrain import SPOTS, read_spot, stepped
from rules.text import Text, Words, counted, listed, typed

_PROMPTS: dict[Step, str] = {
    "package": "{actor} chooses what the {outcome} brings",
    "limb": "{actor} chooses where to wound {target}",
    "disable": "{actor} chooses which of {target}'s limbs to disable",
    "move": "{actor} chooses a move",
    "ground": "{actor} chooses where to go",
    "forbid": "{actor} names the intent that {target} can't declare next",
    "minor": "{actor} chooses a Minor against {target}{more}",
    "major": "{actor} chooses a Major against {target}",
    "angle": "{actor} chooses what the angle on {target} gives",
    "follow": "{actor} drives {target} back, and chooses whether to follow",
    "landing": "{actor} chooses where {target} ends up",
    "blocked push": "{target} chooses how to take the push",
}

_LOSSES = LOSSES | BLOCKED_LOSSES
_AMOUNTS = {id_: f"{amount} {reserve}" for id_, (amount, reserve) in _LOSSES.items()}
_AMOUNTS |= {id_: f"{amount} progress" for id_, amount in PROGRESS.items()}

# What an option does when nothing about the moment changes it.
EFFECTS = _AMOUNTS | {
    "Push": "drive them back a step, then Pursue or Hold",
    "Gain angle": "1 Leverage for you or 1 Pressure on them, by Advantaged Position",
    "Deny path": "no Close or Withdraw on their next action",
    "Control lane": "on their next action they can Close only with you",
    "Add pressure": "1 Pressure on their next action",
    "Disorient": "no Leverage on their next action",
    "Force effort": "their next action costs 1 stamina",
    "Stress gear": "stress their weapon; a second time, it breaks",
    "Weak point": "a detail of the fiction, for the GM to honor",
    "Reveal": "revealed: their numbers are shown to all",
    "Make predictable": "no parry in the next DC against them",
    "Open line": "1 Leverage for anyone's next action against them",
    "Cut off escape": "they cannot flee this fight",
    "Force reaction": "their next action must target you",
    "Pin": f"{_AMOUNTS['Pin']}, and pinned: no Close or Withdraw, 1 Pressure",
    "Sunder armor": "integrity 0",
    "Break weapon": "their weapon is gone",
    "Disable limb": "choose an arm or the legs; it is disabled",
    "Lay open": "revealed, and 2 Leverage for the next action against them",
    "Two Minors": "choose two Minors",
    "Two Minors and Major": "choose two Minors, then a Major",
    "Leverage": "1 Leverage on your next action against them",
    "Pressure": "1 Pressure on their actions against you, while it lasts",
    "harm": "they can't attack",
    "position": "they can't Close, Withdraw, Take ground or Reorient",
    "control": "they can't forbid anyone an intent",
    "tempo": "they can't change the order",
    "read": "they can't study anyone",
}
_STACKS = {"Add pressure": "pressured", "Force effort": "laboring", "Open line": "open"}


def prompt(now: Exchange) -> Words:
    steps = now.action.steps
    more = ", with one more to come" if steps.count("minor") > 1 else ""
    return Text(_PROMPTS[steps[0]], actor=now.actor, target=now.target, outcome=now.action.outcome, more=more)


def hint(now: Exchange, id_: str) -> Words:
    match now.action.steps[0]:
        case "package" if "property" in id_:
            return Text("one {}, and {}", id_.split()[0], _property(now))
        case "limb" | "disable":
            return _limb(now, id_)
        case "ground" | "landing":
            return _spot(now, id_)
        case "move" | "follow":
            return _move(now, id_)
    return _consequence(now, id_)


def why_left_out(now: Exchange, id_: str) -> Words:
    if id_ in ("Drain stamina", "Force effort"):
        return Text("{}'s armor still has integrity", now.target)
    if id_ == "Push":
        return Text("{} is Separated", now.target)
    if id_ == "Gain angle" and SPOTS[now.target.spot].guards_flank:
        return Text("{} can't be flanked {}", now.target, SPOTS[now.target.spot].where)
    if now.action.steps[0] in ("package", "move", "ground", "landing"):
        return "it is not possible here"
    return "it would do nothing now"


def _consequence(now: Exchange, id_: str) -> Words:
    target = now.target
    if id_ in _LOSSES:
        return _loss(now, *_LOSSES[id_]) + ("; pinned: no Close or Withdraw, 1 Pressure" if id_ == "Pin" else "")
    if id_ in PROGRESS:
        return _progress(now, PROGRESS[id_])
    if id_ in _STACKS and (held := len(target.held(_STACKS[id_]))):
        return f"{EFFECTS[id_]}, on top of {held}"
    if id_ == "Push" and SPOTS[target.spot].blocks_push:
        either = " or ".join(_AMOUNTS[answer] for answer in BLOCKED_LOSSES)
        return f"blocked {SPOTS[target.spot].where}: they lose {either}, as they choose"
    if id_ in ("Stress gear", "Break weapon") and (weapon := target.weapon):
        name = target.gm_only(typed(weapon.name), "weapon")
        return (
            Text("break their {}", name)
            if weapon.wear or id_ == "Break weapon"
            else Text("stress their {}; twice breaks it", name)
        )
    return EFFECTS[id_]


def _loss(now: Exchange, amount: int, reserve: Reserve) -> Words:
    before = getattr(now.target, reserve)
    after = max(before - amount, 0)
    last = "" if after else ": the armor fails" if reserve == "integrity" else ": a collapse"
    return Text("{} {}{}", amount, reserve, now.target.gm_only(f" ({before} → {after}{last})"))


def _progress(now: Exchange, amount: int) -> str:
    side = now.actor.side
    total, goal = now.state.progress.get(side, 0) + amount, now.state.goals.get(side)
    return f"{amount} progress for your side, making {total}" + (f" of {goal}" if goal else "; no goal is set")


def _property(now: Exchange) -> Words:
    trait = now.action.weapon.trait
    assert trait, "offered only for a weapon that has one"
    useless = {
        "precision": False,
        "chopping": not now.target.integrity,
        "crushing": split_blow(now, crushing=True) == split_blow(now, crushing=False),
    }[trait]
    return f"{trait}: {PROPERTIES[trait]}" + now.target.gm_only(" (no help here)" if useless else "")


def _limb(now: Exchange, id_: str) -> str:
    limb = LIMBS[id_]
    track, before = PARTS[limb], now.target.wounds[limb]
    after = (
        track.hampers_at if now.action.steps[0] == "disable" else min(before + now.action.landing_wounds, track.most)
    )
    loses = "no Close or Withdraw" if limb == "legs" else "no two-handed weapon"
    if after < track.hampers_at:
        return f"{track.stage(after)}; {counted(track.hampers_at - after, 'more wound')} would disable"
    if limb != "legs" and now.target.hampered("right arm" if limb == "left arm" else "left arm"):
        return f"{track.stage(after)}: with both arms gone, they collapse"
    return f"{track.stage(after)}: 1 Pressure, {loses}"


def _spot(now: Exchange, id_: str) -> str:
    spot = read_spot(id_)
    if now.action.steps[0] == "landing" and scores_by_pushing(now, spot):
        return "1 progress for you; 1 stamina and 2 Pressure for them"
    return SPOTS[spot].effect


def _move(now: Exchange, id_: str) -> Words:
    leaving = ", and back into the open" if now.actor.spot != "open" else ""
    match id_:
        case "Close" | "Withdraw":
            return Text("to {} with {}{}", stepped(now.range, -1 if id_ == "Close" else 1).title(), now.target, leaving)
        case "Take ground":
            return listed((spot for spot in now.state.spots if spot != now.actor.spot), "or")
        case "Pursue":
            return f"stay at {now.range.title()}"
        case "Hold":
            return f"let the range open to {range_after_push(now).title()}"
    fixes = {"footing": "regain 1 footing", "Advantaged Position": "end any Advantaged Position on you"}
    return listed(fixes.get(trouble, f"shed {trouble}") for trouble in off_balance(now.state, now.actor))
