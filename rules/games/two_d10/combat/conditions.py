"""Gaining and losing conditions, by the GM's word or from a spell or an item."""

from rules.errors import OverLimit
from rules.games.two_d10.equipment.changes import Changes, read_gifts, spelt
from rules.games.two_d10.model.play import Play
from rules.games.two_d10.model.sheet import Sheet
from rules.sheets.combatant import Span
from rules.sheets.stats import MOST_OF_A_KIND
from rules.text import Text, has_condition, typed
from rules.text.lines import story


def gain(play: Play, who: Sheet, name: str, changes: Changes, span: Span | None) -> None:
    """[R] A condition that is given again is renewed, and never counts twice."""
    if who.stance.blazing:
        play.note(who, "untouched")
        return
    if not who.condition(name) and len(who.noted_conditions) >= MOST_OF_A_KIND:
        raise OverLimit(f"A sheet holds {MOST_OF_A_KIND} of `condition` at most.")
    name = who.take_on(name, changes)
    play.state.set_timer(who, name, span)
    shown = who.gm_only(Text(" {}", typed(spelt(changes)))) if changes else ""
    play.say(story("{}{}{}.", has_condition(who, name), shown, f" for {span}" if span else ""))


def lose(play: Play, who: Sheet, name: str) -> None:
    if held := who.condition(name):
        who.shed(held)
        play.say(story("{}.", has_condition(who, held, "no longer")))


def bestow(play: Play, target: Sheet, effects: str | None) -> None:
    """Carry out what follows `on cast` or `on use`. A sheet with no room is passed over, so that play goes on."""
    for gift in read_gifts(effects) if effects and not target.dead else ():
        if gift.ends:
            lose(play, target, gift.name)
        elif target.condition(gift.name) or len(target.noted_conditions) < MOST_OF_A_KIND:
            gain(play, target, gift.name, gift.changes, gift.span)


def release(play: Play, caster: Sheet, spell: str) -> None:
    """End the conditions that lasted as long as a sustained spell."""
    effects = next((each.effects for each in caster.spells if each.name == spell), None)
    for id_ in caster.stance.held_on.pop(spell, ()):
        for gift in read_gifts(effects or ""):
            if not (gift.ends or gift.lasts) and (bearer := play.state.get(id_)):
                lose(play, bearer, gift.name)
