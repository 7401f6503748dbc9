"""What a success brings besides its intent: the packages, the Minors and the Majors."""

from typing import Literal

from rules.games.twenty_four.combat.effects import advance, give, lose, reveal
from rules.games.twenty_four.combat.position import push
from rules.games.twenty_four.model.body import LIMBS, Reserve
from rules.games.twenty_four.model.events import Noted
from rules.games.twenty_four.model.play import Effect, Exchange, Option, Play, Test, asks
from rules.games.twenty_four.model.roll import Outcome
from rules.games.twenty_four.model.state import Step
from rules.games.twenty_four.model.terrain import SPOTS
from rules.games.twenty_four.model.tokens import TOKENS, Token

LOSSES: dict[str, tuple[int, Reserve]] = {
    "Drain stamina": (1, "stamina"),
    "Damage armor": (1, "integrity"),
    "Pin": (2, "footing"),
    "Exhaust": (3, "stamina"),
}
PROGRESS = {"Advance goal": 1, "Seize objective": 3}


def _package(id_: str, outcome: Outcome, *steps: Step) -> tuple[str, Option]:
    def take(play: Play, now: Exchange) -> None:
        now.action.crushing = "property" in steps and now.action.weapon.trait == "crushing"
        play.tell(Noted(now.actor, "package", id_))
        now.then("intent", *steps)

    def offered(now: Exchange) -> object:
        return now.action.outcome == outcome and ("property" not in steps or now.action.weapon.trait)

    return id_, Option(take, offered)


PACKAGES = dict(
    [
        _package("Two Minors", "Partial Critical", "minor", "minor"),
        _package("Minor and property", "Partial Critical", "minor", "property"),
        _package("Major and property", "Legendary", "major", "property"),
        _package("Two Minors and Major", "Legendary", "minor", "minor", "major"),
    ]
)


def _token(name: str, when: Test = lambda now: True) -> Option:
    """Put a token on the target. Only those that stack are offered while held."""
    rule = TOKENS[name]
    return Option(
        lambda play, now: give(play, now.target, Token(name=name, other=now.actor.id if rule.link else None)),
        lambda now: (rule.stacks or not now.target.has(name)) and when(now),
    )


def _costs(id_: str) -> Effect:
    amount, reserve = LOSSES[id_]
    return lambda play, now: lose(play, now.target, reserve, amount)


def _progress(id_: str) -> Effect:
    return lambda play, now: advance(play, now.actor.side, PROGRESS[id_])


def _unarmored(now: Exchange) -> bool:
    return not now.target.integrity


def _can_gain_angle(now: Exchange) -> bool:
    return not SPOTS[now.target.spot].guards_flank and not now.actor.held("advantaged", now.target)


def _could_parry(now: Exchange) -> object:
    return now.target.ranks["melee"] and now.target.weapons_at("melee")


def _angle(giving: Literal["Leverage", "Pressure"]) -> Option:
    return Option(lambda play, now: give(play, now.actor, Token(name="advantaged", other=now.target.id, choice=giving)))


def _stress_gear(play: Play, now: Exchange) -> None:
    weapon = now.target.weapon
    assert weapon, "offered only against a weapon"
    weapon.wear = "broken" if weapon.wear else "stressed"
    play.tell(Noted(now.target, weapon.wear, weapon.name))


def _weak_point(play: Play, now: Exchange) -> None:
    give(play, now.target, Token(name="weak point"))
    now.state.ruling = True


ANGLES = {"Leverage": _angle("Leverage"), "Pressure": _angle("Pressure")}

MINORS = {
    # Position
    "Push": Option(push, lambda now: now.range != "separated"),
    "Gain angle": Option(asks("angle"), _can_gain_angle),
    "Deny path": _token("path denied", lambda now: not now.target.rooted),
    "Control lane": _token("lane held", lambda now: not now.target.rooted),
    # Strain
    "Drain stamina": Option(_costs("Drain stamina"), _unarmored),
    "Add pressure": _token("pressured"),
    "Disorient": _token("disoriented"),
    "Force effort": _token("laboring", _unarmored),
    # Resource
    "Damage armor": Option(_costs("Damage armor"), lambda now: now.target.integrity),
    "Stress gear": Option(_stress_gear, lambda now: now.target.weapon),
    "Weak point": Option(_weak_point, lambda now: not now.target.has("weak point")),
    # Exposure
    "Reveal": Option(lambda play, now: reveal(play, now.target), lambda now: not now.target.has("revealed")),
    "Make predictable": _token("predictable", _could_parry),
    "Open line": _token("open"),
    # Objective
    "Advance goal": Option(_progress("Advance goal")),
    "Cut off escape": _token("no escape"),
    "Force reaction": _token("provoked"),
}
USEFUL_MINORS = (
    *("Drain stamina", "Damage armor", "Open line", "Add pressure", "Gain angle", "Push", "Stress gear"),
    *("Force effort", "Disorient", "Make predictable", "Reveal"),
)
"""Those that help in most fights, the surest first. The others depend on the scene."""


def _pin(play: Play, now: Exchange) -> None:
    if not now.target.has("pinned"):
        give(play, now.target, Token(name="pinned"))
    _costs("Pin")(play, now)


def _sunder_armor(play: Play, now: Exchange) -> None:
    lose(play, now.target, "integrity", now.target.integrity)


def _break_weapon(play: Play, now: Exchange) -> None:
    weapon = now.target.weapon
    assert weapon, "offered only against a weapon"
    weapon.wear = "broken"
    play.tell(Noted(now.target, "broken", weapon.name))


def _lay_open(play: Play, now: Exchange) -> None:
    give(play, now.target, Token(name="open"), count=2)
    reveal(play, now.target)


MAJORS = {
    "Pin": Option(_pin),
    "Exhaust": Option(_costs("Exhaust")),
    "Sunder armor": Option(_sunder_armor, lambda now: now.target.integrity),
    "Break weapon": Option(_break_weapon, lambda now: now.target.weapon),
    "Disable limb": Option(asks("disable"), lambda now: not all(map(now.target.hampered, LIMBS.values()))),
    "Lay open": Option(_lay_open),
    "Seize objective": Option(_progress("Seize objective")),
}
