import pytest

from bot.cli.practice.lines import read_line
from bot.render.markdown import plain
from rules.errors import Refusal

NAMED = {"#town": "the town", "@Player 1": "a player", "foes.csv": ("foes.csv", b"")}
READ = {
    "/party": ("party", {}),
    "/GM  check target:party what:stealth dc:12 ask:True": (
        "gm check", {"target": "party", "what": "stealth", "dc": 12, "ask": True},
    ),
    "/character create name: Kit stats:hp 9, note home town: Marsh End": (
        "character create", {"name": "Kit", "stats": "hp 9, note home town: Marsh End"},
    ),
    '/say as:Innkeeper text:"The sign has this text: closed"': (
        "say", {"as": "Innkeeper", "text": '"The sign has this text: closed"'},
    ),
    "/npc add Cellar Rat count:2": ("npc add", {"name": "Cellar Rat", "count": 2}),
    "/encounter start from:#town system:Corpses": ("encounter start", {"from": "the town", "system": "corpses"}),
    "/table gm user:player 1": ("table gm", {"user": "a player"}),
    "/bestiary import file:foes.csv": ("bestiary import", {"file": ("foes.csv", b"")}),
}  # fmt: skip
REFUSED = {
    "/partie": "Did you mean /party",
    "/gm chek target:party": "/gm check",
    "/": "no command",
    "/gm check target:party": "needs what:",
    "/gm check who:party": "no option who",
    "/npc add name:Goblin cont:3": "Did you mean count",
    "/npc add Goblin name:Orc": "needs an option's name",
    "/npc add name:": "needs a value",
    "/npc add name:Goblin count:many": "a whole number",
    "/npc add name:Goblin count:0": "must be ≥ 1",
    "/npc add name:Goblin hidden:maybe": "true or false",
    "/encounter start system:chess": "no system called chess",
    "/encounter start from:#moon": "no channel called #moon",
    "/encounter end now": "takes no options",
    "/bestiary import file:other.csv": "can't be typed",
}


async def test_a_line_is_read_as_its_command_and_options(table):
    assert {line: read_line(line, table.env, NAMED) for line in READ} == READ


async def test_a_mistake_in_a_line_is_named(table):
    for line, cause in REFUSED.items():
        with pytest.raises(Refusal) as refusal:
            read_line(line, table.env, NAMED)
        assert cause in plain(refusal.value, secrets=False, most=500)
