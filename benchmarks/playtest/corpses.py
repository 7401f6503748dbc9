"""The four questions that the author of Corpses left open."""

from collections.abc import Collection
from dataclasses import replace

from benchmarks.playtest.arena import FOE, HERO, always, matchup, play, smart
from benchmarks.playtest.page import above, bullets, claim, covers, section, table, win_chart, wins
from bot.views.simulate_wording import chance, change
from rules.auto.estimates import proportion
from rules.auto.plans import Order
from rules.auto.tally import Tally, compare
from rules.engine.commands import Attack, Command
from rules.game import any_game
from rules.games.corpses import CORPSES, Corpses
from rules.games.corpses.combat.attack import DODGE, PARRY, TAKE_IT
from rules.games.corpses.homebrew.book import CorpsesPack
from rules.games.corpses.homebrew.wound_table import WOUNDS
from rules.games.corpses.model.house_rules import HouseRules
from rules.games.corpses.model.sheet import Sheet
from rules.games.corpses.model.state import State
from rules.sheets.combatant import FOES, PARTY

DUELS = 1_500


def duelist(*, level: int = 2, armor: int = 2, damage: str = "slashing") -> str:
    return f"level {level}, hp 10, armor {armor}, weapon Sword d8 {damage}"


def defending(side: str, choice: str) -> list[Order]:
    """A riposte can't be parried, so someone who Parries Dodges it."""
    return always(side, "defense", choice) + always(side, "riposte", DODGE if choice == PARRY else choice)


def introduction() -> str:
    return section(
        "## Corpses",
        f"The duelist is `{duelist()}`.",
    )


def chits() -> str:
    dodging = defending(PARTY, DODGE) + defending(FOES, DODGE)

    def duel(bonus: int, **house_rules: object) -> Tally:
        quick, strong = f"{duelist()}, dex {bonus}", f"{duelist()}, str {bonus}"
        start = matchup(CORPSES, [quick], [strong], house_rules, orders=dodging)
        return play(CORPSES, start, DUELS, f"chits {bonus} {house_rules}")

    duels = {f"+{bonus}": {"as written": duel(bonus), "max_chits = 1": duel(bonus, max_chits=1)} for bonus in (1, 2)}
    (one, one_capped), (two, two_capped) = (row.values() for row in duels.values())
    heavy = duel(2, strength_damage=True)
    clever = play(
        CORPSES, matchup(CORPSES, *([smart(f"{duelist()}, {each} 1")] for each in ("dex", "str"))), DUELS, "wits"
    )
    return section(
        "### Are 1 + DEX chits too strong?",
        claim(
            f"**Yes.** When both Dodge, DEX +1 beats STR +1 in {wins(one)} of duels, and DEX +2 beats STR +2 in "
            f"{wins(two)}.",
            above(one.chance("won"), 0.65),
            above(two.chance("won"), one.chance("won")),
        ),
        win_chart("chits", "How often DEX beats as much STR", duels),
        bullets(
            claim(
                "The chits are the whole advantage. With `max_chits = 1` the same duels go "
                f"{wins(one_capped)} and {wins(two_capped)}.",
                *(covers(each.chance("won"), 0.5, give=0.01) for each in (one_capped, two_capped)),
            ),
            claim(
                f"`strength_damage = yes` does not make up for them: DEX +2 still wins {wins(heavy)}.",
                above(heavy.chance("won"), 0.65),
            ),
            claim(
                f"Nor does smart play: with both choosing their defenses, DEX +1 wins {wins(clever)}.",
                above(clever.chance("won"), 0.65),
            ),
        ),
    )


def parry() -> str:
    pairings = {
        "No armor": (duelist(armor=0), duelist(armor=0)),
        "Both in\narmor 2": (duelist(), duelist()),
        "Armor 4\nvs level 5\nwith none": (duelist(armor=4), duelist(level=5, armor=0)),
    }
    choices, duels = (PARRY, DODGE, TAKE_IT), {}
    for label, (hero, foe) in pairings.items():
        orders = [defending(PARTY, choice) + defending(FOES, PARRY) for choice in choices]
        starts = [matchup(CORPSES, [hero], [foe], orders=each) for each in orders]
        duels[label] = dict(zip(choices, compare(CORPSES, starts, label, range(DUELS)), strict=True))
    bare, even, armored = duels.values()
    rows = [
        [" ".join(label.split()), wins(row[PARRY]), change(row[DODGE].gain()), change(row[TAKE_IT].gain())]
        for label, row in duels.items()
    ]
    return section(
        "### Is Parry simply the best choice?",
        claim(
            "**No: with the better armor, Take It is far ahead.** One duelist always makes the same choice, on the "
            "same seeds, against one who Parries. Whoever Parries or Dodges also Dodges a riposte.",
            *(row[TAKE_IT].gain().high < 0 for row in (bare, even)),
            above(armored[TAKE_IT].gain(), 0.2),
        ),
        win_chart("parry", "Wins against a foe who Parries", duels),
        table(["Duel", "Parry wins", "Dodge, points more", "Take It, points more"], rows),
        claim(
            "Parry beats Dodge only slightly, against an attacker who cannot Dodge. Dodge's 5 feet are not simulated.",
            *(row[DODGE].gain().low > -0.04 and row[DODGE].gain().high < 0 for row in duels.values()),
        ),
    )


def stunts() -> str:
    conditions = {
        "Nothing": "nothing",
        "Trip": "prone",
        "Disarm": "disarmed",
        "Blind": "blind",
        "Knock out": "unconscious",
    }
    granted = {name: {"effects": each} for name, each in conditions.items()}
    rules = HouseRules().amended(CorpsesPack.model_validate({"name": "GM", "system": "corpses", "stunts": granted}))
    starts = {
        tactics: replace(matchup(CORPSES, *[[f"{duelist()}, tactics {tactics}"]] * 2), rules=rules)
        for tactics in ("simple", "smart")
    }
    duels = {
        name: {tactics: play(any_game(_Stunting(name, each)), start, DUELS, name) for tactics, start in starts.items()}
        for name, each in conditions.items()
    }
    won = {name: [each.chance("won") for each in row.values()] for name, row in duels.items()}
    return section(
        "### Are Stunts worth their risk?",
        claim(
            "**Only those that cripple.** One of two equals tries a Stunt on every attack while the other lacks its "
            "condition. Each miss hands over a turn.",
            *(above(each, 0.5) for each in won["Blind"]),
            *(each.low < 0.5 for name in ("Trip", "Disarm") for each in won[name]),
        ),
        win_chart("stunts", "Wins when a Stunt does this", duels),
        table(
            ["Stunt", "Both simple", "Both smart"], ([name, *map(wins, row.values())] for name, row in duels.items())
        ),
        "Blinding lasts the fight. Only a smart duelist stands up, and both pick up weapons.",
    )


def wounds() -> str:
    """Psychic wounds are for the GM to narrate and change no roll, which makes them the control."""

    def duel(kind: str, *answers: str) -> Tally:
        orders = always(PARTY, "wound", *answers)
        start = matchup(CORPSES, [duelist(damage=kind)], [duelist(damage="psychic")], orders=orders)
        return play(CORPSES, start, DUELS, "".join([kind, *answers]))

    duels: dict[str, Tally] = {kind: duel(kind) for kind in WOUNDS if kind != "psychic"}
    pinning = duel("piercing", "Pin")
    ranked = dict(sorted(duels.items(), key=lambda pair: -pair[1].verdicts["won"]))
    best, *_, worst = ranked.values()
    slashing = duels["slashing"]
    killed = proportion(slashing.fates[FOE, "dead"], slashing.fates[FOE, "out"])
    scarred = proportion(slashing.fates[HERO, "wounded"] - slashing.fates[HERO, "out"], slashing.verdicts["won"])
    return section(
        "### Do wounds punish enough?",
        claim(
            "**They tilt a duel without settling it.** Against psychic wounds, which change no roll, the other types "
            f"win from {wins(worst)} to {wins(best)}.",
            above(worst.chance("won"), 0.5),
            best.chance("won").high < 0.7,
            above(scarred, 0.4),
        ),
        win_chart("wounds", "Wins against harmless wounds", {kind: {"": each} for kind, each in ranked.items()}),
        bullets(
            f"Slashing kills {chance(killed, DUELS)} of its victims, and the winner is wounded too in "
            f"{chance(scarred, DUELS)} of its wins.",
            claim(
                f"Piercing does worse if it Pins, leaving its only weapon in the foe: {wins(pinning)}.",
                above(duels["piercing"].chance("won"), pinning.chance("won")),
            ),
        ),
    )


class _Stunting(Corpses):
    """Corpses, with a hero who tries one Stunt unless the other has its condition already."""

    def __init__(self, stunt: str, condition: str) -> None:
        super().__init__()
        self.stunt, self.condition = stunt, condition

    def policy(self, state: State, rules: HouseRules, who: Sheet | None, aim_at: Collection[int] = ()) -> Command:
        command = super().policy(state, rules, who, aim_at)
        if isinstance(command, Attack) and command.actor == HERO and not state[FOE].has(self.condition):
            return command.but(stunt=self.stunt)
        return command


SECTIONS = [introduction, chits, parry, stunts, wounds]
