"""The GM's corrections, and the scene."""

import re
from dataclasses import replace

from rules.engine.commands import Damage, ForceSave, Heal, SetCondition, SetStats
from rules.engine.scene import living
from rules.errors import Refusal
from rules.games.twenty_four.combat.effects import (
    advance,
    change_range,
    drain,
    give,
    keep_range,
    lift,
    regain,
    reveal,
    watching,
    wound,
)
from rules.games.twenty_four.model.body import PARTS, RESERVES, TRACKS, Part
from rules.games.twenty_four.model.commands import SetGoal, SetRange, SetSpot, SetTerrain
from rules.games.twenty_four.model.events import Checked, Moved, Noted, RangesSet, TerrainSet
from rules.games.twenty_four.model.play import Play
from rules.games.twenty_four.model.roll import read_skill, roll
from rules.games.twenty_four.model.sheet import Sheet, check_room, read_token
from rules.games.twenty_four.model.state import State
from rules.games.twenty_four.model.terrain import Spot, read_range, read_spot
from rules.games.twenty_four.model.tokens import CANNOT_RESPOND, TOKENS, Token
from rules.names import fold, pick_name
from rules.sheets.combatant import FOES, PARTY, Span
from rules.sheets.gear import read_amount
from rules.sheets.stats import MOST
from rules.text import bold, listed

_PARTS: dict[str, Part] = {part: part for part in PARTS}
_MOST_RANGES_TOLD = 20


def set_stats(play: Play, command: SetStats) -> None:
    state = play.state
    progress = dict(state.progress)  # so that `objective += 1` on a whole side adds 1
    for who in play.state.each(command.who):
        who.objective = before = progress.get(who.side, 0)
        with watching(play, who):
            play.edit(who, command.stats)
        in_scene(state, who.spot)
        if who.objective != before:
            keep_objective(play, who)
        who.objective = 0


def damage(play: Play, command: Damage) -> None:
    targets = living(play.state.each(command.targets))
    track = _track(command.type)
    _deal(play, targets, track, play.amount(None, read_amount(command.amount)))


def force_save(play: Play, command: ForceSave) -> None:
    """[R] A save is a check of a skill, and anything but a Miss succeeds."""
    targets, track = living(play.state.each(command.targets)), _track(command.type)
    skill = read_skill(command.ability)
    dc = play.rules.base_dc if command.dc is None else command.dc
    saves = []
    for who in targets:
        rolled = roll(play.dice_of(who), play.rules, rank=who.ranks[skill], dc=dc)
        play.tell(Checked(who, skill, rolled))
        saves.append((who, rolled.outcome != "Miss"))
    for victims, amount in play.save_damage(command, saves):
        _deal(play, victims, track, amount)


def _deal(play: Play, targets: list[Sheet], track: str, amount: int) -> None:
    for who in targets:
        told = len(play.events)
        with watching(play, who):
            if track in _PARTS:
                wound(play, who, _PARTS[track], amount)
            elif getattr(who, RESERVES[track]):
                drain(play, who, RESERVES[track], amount)
        if len(play.events) == told:
            play.tell(Noted(who, "unchanged", track))


def heal(play: Play, command: Heal) -> None:
    track, amount = _track(command.wound), play.amount(None, read_amount(command.amount)) if command.amount else MOST
    for who in play.state.each(command.targets):
        told = len(play.events)
        with watching(play, who):
            if track in _PARTS:
                wound(play, who, _PARTS[track], -amount)
            else:
                regain(play, who, RESERVES[track], amount)
        if len(play.events) == told:
            play.tell(Noted(who, "unchanged", track))
        if axis := who.collapse:
            play.tell(Noted(who, "still out", axis))


def set_condition(play: Play, command: SetCondition) -> None:
    targets = play.state.each(command.targets)
    if command.remove:
        _lift_from(play, targets, command.name)
        return
    if fold(command.name) == "dead":
        raise Refusal("In the 24-System death is 6 core wounds: use `/gm set` with `core 6`, or the condition `down`.")
    state = play.state
    given = [(who, _linked_token(state, who, command.name) or read_token(command.name)) for who in living(targets)]
    for who, token in given:
        _afflict(play, who, token, command.span)


def set_range(play: Play, command: SetRange) -> None:
    play.state.require_encounter()
    to = read_range(command.range)
    ones, others = play.state.each(command.targets), play.state.each(command.others)
    pairs = {frozenset((one.id, other.id)): (one, other) for one in ones for other in others if one is not other}
    if not pairs:
        raise Refusal("A range is between two combatants. Name someone else as `other`.")
    if len(pairs) <= _MOST_RANGES_TOLD:
        for one, other in pairs.values():
            change_range(play, one, other, to)
        return
    play.tell(RangesSet(len(pairs), to))
    for one, other in pairs.values():
        keep_range(play, one, other, to)


def set_terrain(play: Play, command: SetTerrain) -> None:
    state = play.state
    state.require_encounter()
    spots = dict.fromkeys(read_spot(text) for text in re.split("[,;]", command.spots) if text.strip())
    state.terrain = [spot for spot in spots if spot != "open"]
    play.tell(TerrainSet(state.terrain))
    for who in state.combatants:
        if who.spot not in state.spots:
            _place(play, who, "open")


def set_scene(state: State, scenery: State, party_at: str | None) -> None:
    state.terrain, state.goals = scenery.terrain, scenery.goals
    for who in state.combatants:
        who.spot = next((spot for spot in state.terrain if spot == party_at), "open")


def set_spot(play: Play, command: SetSpot) -> None:
    play.state.require_encounter()
    spot = in_scene(play.state, read_spot(command.at))
    for who in play.state.each(command.targets):
        _place(play, who, spot)


def set_goal(play: Play, command: SetGoal) -> None:
    state = play.state
    state.require_encounter()
    side = pick_name(command.side, [*state.sides(), PARTY, FOES], "side")
    if not 0 <= command.needed <= MOST:
        raise Refusal(f"A goal takes from 1 to {MOST:,} progress, and 0 removes it.")
    state.goals = {each: needed for each, needed in (state.goals | {side: command.needed}).items() if needed}
    advance(play, side, 0)


def _place(play: Play, who: Sheet, spot: Spot) -> None:
    """Put them at a spot. It is a correction, so a hazard costs nothing yet."""
    who.spot = spot
    play.tell(Moved(who, spot))


def in_scene(state: State, spot: Spot) -> Spot:
    if spot not in state.spots:
        has = listed(state.terrain) or "no terrain"
        raise Refusal("There is no {} here: the scene has {}. The GM lists it with `/24 terrain`.", bold(spot), has)
    return spot


def keep_objective(play: Play, who: Sheet) -> None:
    play.state.require_encounter()
    play.state.progress[who.side], who.objective = who.objective, 0
    advance(play, who.side, 0)


def _lift_from(play: Play, targets: list[Sheet], text: str) -> None:
    """Lift a condition. Those who yielded or fled are shown as `down`, so that name lifts all three."""
    held = [name for who in targets for name in who.conditions]
    chosen = pick_name(text, [*held, "down"] if CANNOT_RESPOND.intersection(held) else held, "condition of theirs")
    for who in targets:
        for name in sorted(CANNOT_RESPOND) if chosen == "down" else [chosen]:
            lift(play, who, name)


def _only_enemy(state: State, who: Sheet, name: str) -> Sheet:
    standing = [enemy for enemy in state.enemies(who) if enemy.active]
    if len(standing) != 1:
        raise Refusal(
            "{} names another combatant, and {} has {} standing. Write `{} {} NAME`.",
            bold(name),
            who,
            "several enemies" if standing else "no enemy",
            name,
            TOKENS[name].link,
        )
    return standing[0]


def _linked_token(state: State, who: Sheet, text: str) -> Token | None:
    """Read `provoked by Ira`, a bare `provoked`, and their like. An Advantaged Position from the GM gives Pressure."""
    text = fold(text)
    for name, rule in TOKENS.items():
        start = f"{name} {rule.link} "
        bare = text in (name, start.strip())
        if rule.link and (bare or text.startswith(start)):
            other = _only_enemy(state, who, name) if bare else state.find(text.removeprefix(start))
            if not other.active:
                raise Refusal("{} is {}, so that would end at once.", other, other.plight)
            return Token(name=name, other=other.id, choice="Pressure" if name == "advantaged" else None)
    return None


def _afflict(play: Play, who: Sheet, token: Token, span: Span | None) -> None:
    check_room(who)
    if token.other == who.id:
        raise Refusal("{} has to name someone other than {}.", bold(token.name), who)
    token = replace(token, name=next((n for n in who.conditions if fold(n) == fold(token.name)), token.name))
    with watching(play, who):
        if token.name == "gear stressed":
            _stress(play, who)
        elif token.name == "revealed" and not who.has("revealed"):
            reveal(play, who, span=span)
        else:
            _make_way(who, token)
            give(play, who, token, span=span)
    play.state.set_timer(who, token.name, span)


def _make_way(who: Sheet, token: Token) -> None:
    """Take away the token that this one replaces."""
    if token.name in ("advantaged", "insight"):
        who.tokens = [held for held in who.tokens if (held.name, held.other) != (token.name, token.other)]
    elif token.name not in TOKENS or not TOKENS[token.name].stacks:
        who.shed(token.name)


def _stress(play: Play, who: Sheet) -> None:
    if not (weapon := who.weapon):
        raise Refusal("{} has no weapon to stress.", who)
    weapon.wear = "stressed"
    play.tell(Noted(who, "stressed", weapon.name))


def _track(text: str | None) -> str:
    return pick_name(text.replace("_", " "), TRACKS, "part") if text else "stamina"
