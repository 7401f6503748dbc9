"""Seeded random packs: any file is loaded or refused, and no valid one can loop, stall or strand a fight."""

import random
import re
import tomllib
from contextlib import suppress

import pytest

from bot.table.games import GAMES
from rules.auto.fight import Fight, Matchup
from rules.chance import RandomDice
from rules.engine.commands import End, Review
from rules.errors import Refusal
from rules.games.corpses import CORPSES
from rules.games.corpses.homebrew.effect_reader import parse_effects, read_effects
from rules.games.corpses.homebrew.effects import spelt
from rules.packs.checking import check
from rules.packs.homebrew import merge
from rules.packs.starter import starter
from rules.packs.toml import write_keys
from rules.sheets.stats import stats_line
from tests.game import Game
from tests.rules.packs.examples import EXAMPLES, pack, under
from tests.rules.random_play import choices
from tests.sheets import write

OWN = ["hexed", "sore", "wet"]
CONDITIONS = [*OWN, *OWN, "prone", "pinned", "disarmed", "bleeding", "unconscious", "stuck"]
PHRASES = [
    *("d4 damage", "2 rot damage", "heal d6", "d6 stress", "roll to crack", "lose d3 dex and armor", "damage again"),
    *("destroy d3 things", "push", "pin", "knock out", "ruling", "nothing"),
]
VALUES = ["0", "-1", "1e9", "nan", "true", '""', '" "', "[]", "{}", "[[1]]", "[{a = 1}]", "1979-05-27", '"\\ufdd2 ("']


def effects(chooser, *, asks, depth=0):
    def branch():
        return f"({effects(chooser, asks=asks, depth=1)})"

    def effect():
        kind = chooser.randrange(6 if depth else 9)
        if kind == 8 and asks:
            return f"(choose One: {branch()} or Two (the other): {branch()})"
        if kind >= 6:
            return f"({chooser.choice(['save con or', 'if metal'])} {branch()} else {branch()})"
        if kind >= 3:
            return chooser.choice(["{}", "{}", "end {}", "{} for 1 turn", "{} for 2 rounds"]).format(
                chooser.choice(CONDITIONS)
            )
        return chooser.choice(PHRASES) if chooser.random() > 0.02 else "die"

    parts = [effect() for _ in range(chooser.randint(1, 3))]
    if asks and not depth and chooser.random() < 0.3:
        parts.insert(chooser.randint(0, len(parts)), "skewer")
    return " and ".join(parts)


def random_pack(chooser):
    """Conditions that give and end each other, and forbid anything."""
    body = ""
    for name in [*OWN, chooser.choice(["prone", "pinned", "disarmed", "bleeding"])]:
        keys = {key: effects(chooser, asks=False) for key in ("each_turn", "instead_of_moving", "after_recovering")}
        forbids = chooser.sample(["attack", "cast", "use", "move", "dodge", "parry"], chooser.randint(0, 6))
        keys |= {"forbids": forbids, "recover": f"Shed {name}", "recover_takes": chooser.choice(["action", "turn"])}
        keys |= {"ends": chooser.choice(["wound", "gm", "encounter"]), "text": "Odd; (very, odd"}
        body += f"[conditions.{name}]\n{write_keys(keys)}"
    for start in (0, 3):
        row = {"from": start, "name": f"Rot {start}", "effects": effects(chooser, asks=True)}
        body += f"[[wounds.rot]]\n{write_keys(row)}"
    return pack(body)


def set_up(seed):
    chooser = random.Random(seed)
    game = Game(CORPSES)
    game.rules = under(CORPSES, random_pack(chooser)).rules({})
    for number in range(4):
        on_hit, on_cast, on_use = (effects(chooser, asks=True) for _ in range(3))
        stats = f"hp 3, {chooser.choice(['metal', 'resist rot', 'vulnerable rot', 'extra attacks 1'])}, "
        stats += f"weapon Claw d4 rot on hit {on_hit}, spell Hex on cast {on_cast}, item Vial x2 on use {on_use}"
        game.add(f"Fighter {number}", stats, player=number < 2)
    return game, chooser


@pytest.mark.parametrize("seed", range(30))
def test_any_play_goes_on_though_the_pack_leaves_midway_and_the_sheets_read_back(seed):
    game, chooser = set_up(seed)
    dice, asked_in_a_row, leaves_at = RandomDice(seed), 0, chooser.randrange(100)
    for step in range(80):
        if step == leaves_at:
            game.rules = CORPSES.HouseRules()
            game.do(Review(), dice=dice)
        if game.state.decided and not game.question:
            break
        asked_in_a_row = asked_in_a_row + 1 if game.question else 0
        assert asked_in_a_row < 30, "a loop of questions"
        offered = choices(game)
        assert offered, "a dead end"
        game.do(chooser.choice(offered), dice=dice)
    for sheet in game.state.combatants:
        copy = CORPSES.Sheet(id=sheet.id, name=sheet.name)
        write(copy, stats_line(sheet.stats()), fresh=True)
        assert copy.stats() == sheet.stats()
    game.do(End(), dice=dice)
    assert not game.question


@pytest.mark.parametrize("seed", range(30))
def test_autopilot_is_never_refused_and_the_rounds_go_by(seed):
    game, _ = set_up(seed)
    fight = Fight(CORPSES, Matchup.of(game.state, game.rules), seed, 0)
    for _ in range(2_000):
        if fight.over or fight.rounds > 30:
            break
        fight.play_on()
    assert fight.state.decided or fight.rounds > 30


def test_effects_read_back_as_they_are_spelt():
    chooser = random.Random(1)
    for _ in range(300):
        read = read_effects(effects(chooser, asks=True))
        assert parse_effects(spelt(read)) == read


def damaged(text, chooser):
    lines = text.splitlines()
    for _ in range(chooser.randint(1, 3)):
        at = chooser.randrange(len(lines))
        line, words = lines[at], re.findall(r"\w+|\W", lines[at]) or [""]
        words[chooser.randrange(len(words))] = chooser.choice([*re.findall(r"\w+|\W", chooser.choice(lines)), "", "٣"])
        value = f"{line.partition('=')[0]}= {chooser.choice(VALUES)}"
        lines[at] = chooser.choice(["", chooser.choice(lines), "".join(words), "".join(words), value, value])
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(10))
def test_any_file_is_loaded_or_refused(seed):
    chooser, loaded = random.Random(seed), 0
    texts = [*EXAMPLES.values(), random_pack(chooser)] * 15 + [starter(each) for each in GAMES.values()]
    for text in texts:
        system = GAMES[tomllib.loads(text)["system"]]
        with suppress(Refusal):
            file = check(damaged(text, chooser), system)
            loaded += bool(system.manual(merge(system, (file,)).rules({})))
    assert 0 < loaded < len(texts)
