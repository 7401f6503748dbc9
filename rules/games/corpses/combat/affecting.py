"""Carrying out effects."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaign.clock import HOUR
from rules.dice import parse_formula
from rules.games.corpses.combat.harm import afflict, heal, kill, relieve, suffer
from rules.games.corpses.homebrew import effects as fx
from rules.games.corpses.homebrew.definitions import Definitions
from rules.games.corpses.homebrew.effect_reader import parse_effects
from rules.games.corpses.model.events import Noted
from rules.games.corpses.model.gear import Item, Weapon
from rules.games.corpses.model.play import Play
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import Blow
from rules.games.corpses.model.wound import Wound
from rules.sheets.combatant import Span
from rules.sheets.stats import MOST, MOST_OF_A_KIND
from rules.text import Text, Words, listed

MOST_DESTROYED = 10


@dataclass(slots=True)
class Ordeal:
    """Effects at work on one victim."""

    play: Play
    victim: Sheet
    definitions: Definitions
    """The homebrew conditions that came with the effects, for a table that lacks them."""
    blow: Blow | None = None
    wound: Wound | None = None
    """The wound whose effects they are. It holds what ends, or comes back, when it heals."""
    dealer: Sheet | None = None
    """Who rolls their dice, if not the victim."""
    damage_words: str = "more damage"
    save_words: str = ""
    death: tuple[str, str] | None = None
    """The name and text of the row that tells a death."""

    def run(self, effects: fx.Effects) -> fx.Effects:
        """Carry out effects until one waits for a choice. Return that one and those after it."""
        while effects and not self.victim.dead:
            if fx.asks(effects[0]):
                return effects
            effects = self._carry_out(effects[0]) + effects[1:]
        return ()

    def _carry_out(self, effect: fx.Effect) -> fx.Effects:
        """Carry out one effect, and return the branch that it takes."""
        play, victim = self.play, self.victim
        match effect:
            case fx.Give():
                self._give(effect)
            case fx.Harm(dice, type_):
                suffer(play, victim, self._amount(dice), self.damage_words, type_)
            case fx.Save(ability, failure, success):
                return success if play.save(victim, ability, self.save_words) else failure
            case fx.IfMetal(in_metal, otherwise):
                return in_metal if victim.metal else otherwise
            case fx.End(condition):
                relieve(play, victim, condition)
            case fx.Heal(dice):
                heal(play, victim, self._amount(dice, "Healing"))
            case fx.Stress(dice):
                gained, shown = self._throw(dice)
                victim.stress = min(victim.stress + gained, MOST)
                play.tell(Noted(victim, "stressed", shown))
            case fx.Lose():
                self._lose(effect)
            case fx.Destroy():
                self._destroy(effect)
            case fx.Push(feet):
                play.tell(Noted(victim, "pushed", number=feet))
            case fx.Do(deed):
                self._do(deed)
        return ()

    def _do(self, deed: fx.Deed) -> None:
        play, victim = self.play, self.victim
        match deed:
            case "die":
                kill(play, victim, *self.death or ())
            case "ruling":
                play.state.ruling = True
                play.tell(Noted(victim, "ruling"))
            case "pin":
                self._pin()
            case "knock out":
                afflict(play, victim, "unconscious")
                if victim.has("unconscious"):
                    victim.knocked_out = True
                    hours = play.die(victim, 6)
                    victim.due["unconscious"] = hours * HOUR
                    play.tell(Noted(victim, "out for hours", number=hours))
            case "roll to crack":
                face = play.die(victim, 20)
                play.tell(Noted(victim, "cracks" if face <= victim.stress else "holds", f"{victim.stress}", face))
                if face <= victim.stress:
                    afflict(play, victim, "cracked")
            case "damage again":
                if self.blow and self.blow.amount:
                    suffer(play, victim, self.blow.amount, "damage a second time", self.blow.type)

    def _amount(self, dice: str, label: str = "") -> int:
        return self.play.amount(self.dealer or self.victim, parse_formula(dice), label)

    def _throw(self, dice: str) -> tuple[int, Words]:
        """Roll an amount that is told within a sentence. Return it, and its words."""
        roller = self.dealer or self.victim
        total = max(parse_formula(dice).roll(self.play.dice_of(roller)).total, 0)
        return total, dice if dice.isdecimal() else roller.gm_only(f"{dice} ({total})", f"{total}")

    def _give(self, effect: fx.Give) -> None:
        victim, name = self.victim, effect.condition
        if len(victim.loose_conditions) >= MOST_OF_A_KIND and not victim.has(name):
            return
        has_it_for_good = name in victim.loose_conditions and name not in victim.timers
        span = Span(count=effect.count, unit=effect.unit) if effect.count and not has_it_for_good else None
        afflict(self.play, victim, name, None if effect.count else self.wound, span, self.definitions)

    def _lose(self, effect: fx.Lose) -> None:
        victim, (rolled, shown) = self.victim, self._throw(effect.dice)
        amount = min(rolled, *map(victim.to_spare, effect.what))
        for what in effect.what:
            victim.adjust(what, -amount)
            if self.wound and amount:
                self.wound.lost[what] = self.wound.lost.get(what, 0) + amount
        names = listed(what if what == "armor" else what.upper() for what in effect.what)
        now = victim.gm_only(f", down to {victim.armor}") if effect.what == ("armor",) else ""
        self.play.tell(Noted(victim, "loses", Text("{} {}{}", shown, names, now)))

    def _destroy(self, effect: fx.Destroy) -> None:
        play, victim = self.play, self.victim
        count = self._amount(effect.dice, "Things destroyed") if self._destructible(effect) else 1
        for _ in range(min(count, MOST_DESTROYED)):
            if not (things := self._destructible(effect)):
                play.tell(Noted(victim, "nothing to destroy"))
                return
            thing = things[play.cup.dice.draw([thing.name for thing in things])]
            if isinstance(thing, Item):
                victim.use_up(thing)
            else:
                victim.weapons.remove(thing)
                victim.keep_definitions({})
            play.tell(Noted(victim, "destroyed", thing.name))

    def _destructible(self, effect: fx.Destroy) -> Sequence[Item | Weapon]:
        if effect.only_flammable:
            return [item for item in self.victim.items if item.flammable]
        return [*self.victim.items, *self.victim.carried]

    def _pin(self) -> None:
        play, blow = self.play, self.blow
        afflict(play, self.victim, "pinned")
        if blow and self.victim.has("pinned") and (dealer := play.state.get(blow.dealer)):
            for weapon in dealer.carried:
                if weapon.name == blow.weapon and not weapon.ranged:
                    weapon.left_in = self.victim.id
                    play.tell(Noted(dealer, "leaves weapon", weapon.name, others=[self.victim]))


def undergo(play: Play, who: Sheet, effects: str, carried: Definitions, condition: str = "") -> None:
    """Carry out the effects of one of their own conditions, which never wait for a choice."""
    ordeal = Ordeal(play, who, carried, damage_words="damage")
    if condition:
        ordeal.damage_words, ordeal.save_words = f"damage from {condition}", f"against {condition}"
    ordeal.run(parse_effects(effects))
