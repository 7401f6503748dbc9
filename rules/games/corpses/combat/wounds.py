"""Giving a wound, or the effects of a weapon, spell or item, and the choices that they wait for."""

from collections.abc import Mapping
from dataclasses import replace

from rules.games.corpses.combat.affecting import Ordeal
from rules.games.corpses.combat.harm import afflict, strike
from rules.games.corpses.homebrew.book import Book
from rules.games.corpses.homebrew.effect_reader import parse_effects
from rules.games.corpses.homebrew.effects import DIE, Choose, Effects, options_in, spelt
from rules.games.corpses.model.events import Noted, Wounded
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.play import Play
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import Affecting, State, Wounding
from rules.games.corpses.model.wound import Wound
from rules.text import Words, typed

NOBODY = "Nobody"


def wound_answers(book: Book) -> list[str]:
    """Return the id of every option that a wound's choice can have."""
    rows = (row for rows in book.wounds.values() for row in rows)
    return list(dict.fromkeys([*(id_ for row in rows for id_ in options_in(parse_effects(row.effects))), NOBODY]))


def take_effect(play: Play, frame: Wounding | Affecting) -> None:
    victim, effects = play.state[frame.victim], parse_effects(frame.effects)
    if isinstance(frame, Wounding) and effects != (DIE,):
        victim.wounds.append(Wound(name=frame.row))
        play.tell(Wounded(victim, cause(play.rules, frame), frame.text))
    _run(play, frame, effects)


def cause(rules: HouseRules, frame: Wounding | Affecting) -> str:
    """Return the name of the wound, or of the weapon, spell or item."""
    return rules.label(frame.row) if isinstance(frame, Wounding) else frame.thing


def choice_in(frame: Wounding | Affecting) -> Choose | None:
    """Return the choice that a frame waits for, or None if it asks who is behind."""
    first = parse_effects(frame.effects)[0]
    return first if isinstance(first, Choose) else None


def options_of(state: State, frame: Wounding | Affecting) -> Mapping[str, Words]:
    if not (choice := choice_in(frame)):
        return {NOBODY: "the blow stops there"} | dict.fromkeys(_behind(state, frame), "")
    hints = {option.id: typed(option.text or spelt(option.effects)) for option in choice.options}
    dealer = state.get(frame.blow.dealer) if isinstance(frame, Affecting) else None
    return {id_: dealer.gm_only(hint) for id_, hint in hints.items()} if dealer else hints


def choose(play: Play, frame: Wounding | Affecting, answer: str) -> None:
    victim, name, rest = play.state[frame.victim], cause(play.rules, frame), parse_effects(frame.effects)[1:]
    if choice := choice_in(frame):
        play.tell(Noted(victim, "chooses", f"{name}: {play.rules.label(answer)}"))
        _run(play, frame, next(option.effects for option in choice.options if option.id == answer) + rest)
        return
    behind = _behind(play.state, frame).get(answer)
    play.tell(Noted(victim, "chooses", f"{name}: {behind.name if behind else 'nobody'} is behind"))
    _run(play, frame, rest)
    if behind:
        through = [*frame.blow.through, victim.id]
        strike(play, [behind], replace(frame.blow, weapon=None, through=through))
        if not behind.dead:
            afflict(play, behind, "pinned")


def _run(play: Play, frame: Wounding | Affecting, effects: Effects) -> None:
    """Carry out effects, and leave a question for those that have to wait."""
    victim = play.state[frame.victim]
    ordeal = Ordeal(play, victim, frame.definitions, frame.blow)
    if isinstance(frame, Wounding):
        ordeal.wound = next((wound for wound in reversed(victim.wounds) if wound.name == frame.row), None)
        ordeal.death = (cause(play.rules, frame), frame.text) if frame.effects == str(DIE) else None
    else:
        ordeal.dealer, ordeal.save_words = play.state.get(frame.blow.dealer), f"against {frame.thing}"
        ordeal.damage_words = f"damage from {frame.thing}"
    if waiting := ordeal.run(effects):
        asking = replace(frame, kind="wound") if isinstance(frame, Wounding) else replace(frame, kind="effect")
        play.state.frames.append(replace(asking, effects=spelt(waiting)))


def _behind(state: State, frame: Wounding | Affecting) -> dict[str, Sheet]:
    spared = {frame.victim, frame.blow.dealer, *frame.blow.through}
    others = [each for each in state.combatants if each.id not in spared and each.present]
    # Odysseus may be at the table.
    return {f"{each.name} (the combatant)" if each.name.casefold() == "nobody" else each.name: each for each in others}
