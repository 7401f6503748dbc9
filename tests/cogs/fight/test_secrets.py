"""What a curious member can find out about a foe or a secret roll."""

import json
import re

import pytest

from bot.table.games import GAMES
from rules.chance import RandomDice

TELLTALES = re.compile(
    r"\b(7,?5|6,?4|5,?3|8,?6|4,?8|3,?9|2,?7)\d\d\b|Zq|zq"
    r"|[+−] \d+ (level|STR|DEX|CON|INT|WIS|CHA|armor|modifier|Fortitude|Agility|Mind|Will|training|crafting|parry)"
)
"""A foe's large numbers as play may leave them, the names that it never shows, and its bonuses in a sum."""

FOES = {
    "corpses": "level 7, str +6, dex +2, con +5, int +4, wis +3, cha +8, hit die d12, hp 7560, armor 3, rations 6450, "
    "stress 5350, extra attacks 1, chits 3, metal, weapon Club d4 bludgeoning, weapon Zqblade d4 slashing, "
    "spell Spark d4 fire save dex, spell Zqspell d4 cold, item Tonic x4850 heals d4, item Zqitem x3950",
    "2d10": "class warrior 3, fortitude 6, agility 6, mind 5, will 4, training 3, crafting 2, hp 7560, defense 3950, "
    "max stress 2750, spell points 4850, recharge 6450, gold 8650, extra attacks 1, damage bonus 1, precise 1, "
    "two weapon 1, resist zqfire 2, pierce zqcold 1, empower zqacid 1, bane zqdead 1, tag zqtag, speed 7, "
    "armor Zqmail light base 12, trained light, trained zqarms, weapon Club, weapon Sling range short load 1, "
    "weapon Zqbow range long load 1 unloaded, spell Spark actions 1 cost 1 base 1 range long, "
    "spell Zqspell actions 1 cost 1 base 1, item Tonic x5350 heals d4, item Zqitem, "
    "project Zqproject price 4 needs 9 target 5",
    "24": "melee 4, ranged 3, stamina 7560, armor heavy, integrity 6450, weapon Club, weapon Zqblade, tag Zqtag",
    "open": "hp 7560, zqluck 6450, initiative 5, gold 8650, weapon Zqblade d4, item Tonic x4850, item Zqitem",
}
HEROES = {
    "corpses": "level 0, hp 999",
    "2d10": "hp 999, weapon Sword",
    "24": "stamina 999, weapon Sword",
    "open": "hp 999",
}

NO_OPTIONS = {}
AT_THE_FOE = {"target": "Wight"}
AS_THE_FOE = {"who": "Wight"}
EITHER_WAY = {
    "attack": {"modifier": 2},
    "24 act": {"intent": "tempo", "tags": "Zqtag"},
    "2d10 engage": {},
    "2d10 coup": {},
    "cast": {"spell": "Spark"},
}
"""Commands that the foe gives against the hero, and the hero against the foe."""
COMMANDS = {
    **dict.fromkeys(["next", "draw", "move", "recover", "2d10 step", "2d10 block", "2d10 trigger"], AS_THE_FOE),
    **dict.fromkeys(["2d10 blaze", "character show", "character export", "orders clear", "leave"], AS_THE_FOE),
    **dict.fromkeys(["status", "inbox", "table show", "orders list", "character list", "bestiary list"], NO_OPTIONS),
    **dict.fromkeys(
        ["bestiary export", "2d10 map", "24 board", "gm export", "privacy export", "help", "luck"], NO_OPTIONS
    ),
    **dict.fromkeys(["encounter pause", "encounter resume", "gm undo", "gm redo", "encounter log", "join"], NO_OPTIONS),
    "defend": AS_THE_FOE | {"choice": "Take It"},
    "answer": AS_THE_FOE | {"choice": "Attack"},
    "act": AS_THE_FOE | {"what": "glares"},
    "use": AS_THE_FOE | {"item": "Tonic"},
    "save": AS_THE_FOE | {"ability": "con"},
    "rest": AS_THE_FOE | {"kind": "h"},
    "roll": {"dice": "d20+armor"},
    "say": AS_THE_FOE | {"text": "Boo [[d20]]"},
    "recap": NO_OPTIONS,
    "2d10 check": AS_THE_FOE | {"target": 12, "ability": "mind", "bonus": 3},
    "2d10 ready": AS_THE_FOE | {"trigger": "soon", "against": "Hero"},
    "2d10 load": AS_THE_FOE | {"weapon": "Sling"},
    "2d10 sustain": AS_THE_FOE | {"spell": "Spark"},
    "2d10 craft start": AS_THE_FOE | {"name": "Shield", "price": 40, "tokens": 9, "target": 12},
    "2d10 craft work": AS_THE_FOE | {"name": "Shield"},
    "2d10 craft drop": AS_THE_FOE | {"name": "Shield"},
    "2d10 enchant": AS_THE_FOE | {"name": "Ring", "price": 8, "points": 9000, "target": 5},
    "2d10 zone": {"name": "Bank"},
    "2d10 place": AT_THE_FOE | {"at": "Bank"},
    "2d10 grid": {"width": 5, "height": 5},
    "2d10 terrain": {"squares": "C3", "kind": "difficult"},
    "24 check": AS_THE_FOE | {"dc": 9, "skill": "melee"},
    "24 range": AT_THE_FOE | {"other": "Hero", "state": "melee"},
    "24 terrain": {"spots": "wall"},
    "24 place": AT_THE_FOE | {"at": "wall"},
    "24 goal": {"side": "foes", "needed": 9},
    "24 yield": AS_THE_FOE,
    "wound": AT_THE_FOE | {"type": "psychic", "severity": "1"},
    "gm damage": AT_THE_FOE | {"amount": "2"},
    "gm heal": AT_THE_FOE | {"amount": "1"},
    "gm save": AT_THE_FOE | {"ability": "wi", "damage": "1"},
    "gm condition": AT_THE_FOE | {"name": "prone", "rounds": 1},
    "gm set": AT_THE_FOE | {"stats": "weapon Zqaxe"},
    "gm turn": AT_THE_FOE,
    "gm check": AT_THE_FOE | {"what": "d20+armor"},
    "encounter save": {"name": "Zqlair"},
    **dict.fromkeys(["party", "time", "encounter list", "encounter export"], NO_OPTIONS),
    "gm autopilot": AT_THE_FOE | {"off": True},
    "character edit": AS_THE_FOE | {"stats": "condition gloomy, no weapon Zq"},
    "orders add": AS_THE_FOE | {"question": "de", "answer": "ask me", "below": 7550},
    "bestiary save": {"name": "Kept", "npc": "Wight"},
    "bestiary delete": {"name": "Kept"},
    "encounter surprise": {"side": "foes"},
    "npc add": {"name": "Second", "template": "Lord"},
    "counter": AS_THE_FOE | {"name": "gold", "change": "+1"},
    "give": AS_THE_FOE | {"what": "Tonic", "to": "Hero"},
    "gm award": AT_THE_FOE | {"gold": 1},
    "loot": NO_OPTIONS,
    "buy": AS_THE_FOE | {"what": "Rope", "price": 0},
    "character level": AS_THE_FOE,
    "flee": {"who": "Second"},
    "gm step_down": NO_OPTIONS,
    "npc remove": {"target": "Second", "how": "fled"},
    "npc return": {"target": "Second"},
}
TOUCH_NO_FOE = {
    "table open",
    "encounter delete",
    "encounter import",
    *("odds", "simulate", "macro save", "macro list", "macro delete", "privacy forget", "away", "table gm"),
    *("character create", "character delete", "character import", "bestiary import", "encounter start"),
    *("random save", "random roll", "random list", "random delete"),
    *("homebrew import", "homebrew export", "homebrew list", "homebrew remove", "homebrew wound", "homebrew condition"),
}
REVEAL_ON_PURPOSE = {"table set", "character give", "gm reveal"}
AT_THE_END = {"gm import", "encounter end"}


class Eavesdropper:
    """Collects all that Ana can read: public posts, their headers, her own replies and files, and autocomplete."""

    def __init__(self, table):
        self.table, self.seen, self.accepted = table, [], set()

    async def run(self, user, command, **options):
        reply = await self.table.run(user, command, **options)
        mine = user is self.table.ana
        if not reply.result.ephemeral and not mine:
            self.seen.append(f"/{command} {options}")
        if not reply.text.startswith("🚫"):
            self.accepted.add(command)
        for message in filter(None, (reply.result.response, *reply.result.followups)):
            if mine or not message.ephemeral:
                files = [await each.read() for each in message.attachments if not each.filename.endswith(".png")]
                self.seen += [message.content, *(each.decode() for each in files)]
        if mine:
            self.seen += await self.suggestions(command, options)
        await self.table.wait(seconds=10)  # for the tracker
        self.seen.append(self.table.public()[0].content)
        self.look()

    async def suggestions(self, command, options):
        [declared] = [each for each in self.table.env.bot.tree.walk_commands() if each.qualified_name == command]
        completed = [each.display_name for each in declared.parameters if each.autocomplete]
        who = {"who": options["who"]} if "who" in options else {}
        return [
            name
            for option in completed
            for name in await self.table.suggested(self.table.ana, command, option, **{} if option == "who" else who)
        ]

    def look(self):
        for message in self.table.public()[-3:]:
            controls = [each.to_dict() for row in message.components for each in row.children]
            options = [option for each in controls for option in each.get("options", [each])]
            self.seen += [message.content, *(f"{each.get('label')} {each.get('description')}" for each in options)]

    def telltales(self):
        return [text for text in self.seen if TELLTALES.search(re.sub(r"\d{9,}", "", text))]


@pytest.fixture
def dice():
    return RandomDice(3)


async def test_every_command_is_either_driven_or_has_no_foe_to_give_away(table):
    every = {each.qualified_name for each in table.env.bot.tree.walk_commands() if hasattr(each, "parameters")}
    assert every == {*COMMANDS, *EITHER_WAY, *TOUCH_NO_FOE, *REVEAL_ON_PURPOSE, *AT_THE_END}


@pytest.mark.parametrize("fighting", [False, True], ids=["before the fight", "in the fight"])
@pytest.mark.parametrize("system", GAMES)
async def test_no_command_gives_a_foes_sheet_away(table, system, fighting):
    gm, ana, spy = table.gm, table.ana, Eavesdropper(table)
    await spy.run(gm, "encounter start", system=system)
    await spy.run(ana, "character create", name="Hero", stats=HEROES[system])
    await spy.run(gm, "bestiary save", name="Lord", stats=FOES[system])
    await spy.run(gm, "npc add", name="Wight", stats=FOES[system])
    assert {"character create", "npc add"} <= spy.accepted and TELLTALES.search((await table.run(gm, "status")).text)
    if system == "24":
        await spy.run(gm, "24 range", **COMMANDS["24 range"])
    plays = [(gm, name, {"target": "Hero", "who": "Wight"} | more) for name, more in EITHER_WAY.items()]
    plays += [
        (ana, name, AT_THE_FOE | {"intent": "harm"} if name == "24 act" else AT_THE_FOE)
        for name in ("attack", "24 act")
    ]
    plays += [(user, name, options) for name, options in COMMANDS.items() for user in (ana, gm)]
    for user, command, options in plays:
        if command.split()[0] in GAMES.keys() - {system} or (command, user) == ("24 yield", gm):
            continue
        if fighting and (user is gm or "who" not in options) and command not in ("defend", "answer", "gm redo"):
            await spy.run(gm, "gm turn", target="Wight" if user is gm else "Hero")
        await spy.run(user, command, **options)
    await spy.run(gm, "24 yield", flee=True, **AS_THE_FOE)  # one who yields leaves its gear for all to see
    there = Eavesdropper(table.next_door())
    await there.run(gm, "gm import", file=("table.json", json.dumps(await table.export()).encode()))
    await spy.run(gm, "encounter end")
    await spy.run(ana, "encounter log")
    assert spy.telltales() + there.telltales() == []
    assert len(spy.accepted) > 20


@pytest.mark.parametrize(
    ("command", "options", "private"),
    [
        ("npc add", {"name": "Wight", "stats": "hp 9"}, True),
        ("gm set", {"target": "Ogre", "stats": "hp 9"}, True),
        ("gm heal", {"target": "Ogre", "amount": "2"}, True),
        ("character edit", {"who": "Ogre", "stats": "hp 9"}, True),
        ("roll", {"dice": "d4", "secret": "me"}, True),
        ("roll", {"dice": "d4", "secret": "blind"}, True),
        ("character edit", {"who": "Brynn", "stats": "hp 9"}, False),
        ("gm damage", {"target": "Ogre", "amount": "2"}, False),
        ("gm heal", {"target": "Brynn", "amount": "2"}, False),
        ("roll", {"dice": "d4"}, False),
    ],
)
async def test_the_first_reply_is_private_only_if_its_options_hold_a_secret(duel, command, options, private):
    before = len(duel.public())
    reply = await duel.run(duel.gm, command, **options)
    assert (reply.result.ephemeral, len(duel.public())) == (private, before + 1)


async def test_a_secret_roll_whose_private_reply_fails_is_still_announced_without_a_header(duel):
    duel.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    result = await duel.ana.slash(duel.channel, "roll", dice="d12", secret="gm")
    assert result.response is None and "rolls in secret" in duel.public()[-1].content


async def test_fence_characters_that_a_user_types_go_nowhere(table):
    fences = "".join(map(chr, range(0xFDD0, 0xFDF0)))
    await table.run(table.gm, "encounter start", name=f"A{fences}B")
    await table.run(table.ana, "character create", name=f"Bry{fences}nn", stats=f"weapon Ax{fences}e d6 slashing")
    await table.run(table.gm, "npc add", name=f"Og{fences}re")
    assert "Attack Ogre" in (await table.run(table.gm, "gm turn", target="Brynn", say=f"No{fences}w")).labels
    form = await table.click(table.ana, "Act…")
    assert "one two" in (await table.submit(table.ana, form, words=f"one{fences}\ntwo")).text
