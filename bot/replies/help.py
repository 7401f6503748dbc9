"""The pages of `/help` that no game and no command gives, and finding a page."""

from rules.errors import Refusal
from rules.game import Game
from rules.names import fold, pick

FIRST_STEPS = """\
I roll dice and referee fights in Corpses, 2d10 and the 24-System.
1. **GM:** `/encounter start`. Add foes from the card's menu, or with `/npc add`.
2. **Players:** pick a ready-made character on the card, or `/character create`.
3. **GM:** press **Start the fight**.
4. On your turn use the buttons, or type `/attack`, `/move`, `/cast`, `/act`.
`/status` shows the fight and its buttons again. `/gm undo` takes back a slip. `/roll` works anywhere."""


GUIDES = {
    "running a fight": """\
`/npc add` and `/npc remove` work at any moment. Players see foes only as words; your `/status` has the numbers.
`/gm damage`, `heal`, `save`, `set`, `condition` and `turn` correct anything, even during a question. \
Their target can be a comma list, a side, or `Goblin *`.
`/gm undo` and `/gm redo` reach through the whole encounter.
`/gm autopilot` plays NPCs for you, and `/simulate` tells how deadly the fight is.
`/table show` lists the house rules, and `/table gm` adds a co-GM.""",
    "play-by-post": """\
`/encounter start pace:play-by-post` starts each turn by itself, and gives every turn and question 24 hours.
**Queue a turn:** give its commands out of turn, and press **Queue it**.
**Standing orders:** `/orders add` answers a kind of question for you at once. `/orders list` shows both.
At your deadline a question takes its default and a turn passes. `/away` hands over to a cover or the GM.
`/inbox` lists all that waits on you.""",
    "dice": """\
`d20+5` · `+5` · `4d6kh3` · `d20+5 adv` · `3d6!` · `2d6ro<3` · `6d10>=8` · `d20+5 vs 15` · `4dF` · `d%` · `d66`
`6x 4d6kh3` repeats, `d20+5; d8+3` rolls both, and `d20+str` reads your sheet.
`I swing [[d20+5]]` rolls inside prose, and words after a roll are a comment.
`/macro save` names a roll, and `/odds` gives its exact chances.""",
}


def pages(game: Game, commands: str) -> dict[str, str]:
    keys = " · ".join(f"`{key.example}`" for key in game.system.STATS)
    stats = f"Entries are separated by commas. `no weapon Sword` removes a thing, and `+=` or `-=` adjusts.\n{keys}"
    return {
        "first steps": FIRST_STEPS,
        "commands": commands,
        "stats line": stats,
        **GUIDES,
        **game.system.manual(game.rules),
    }


def find(topic: str, pages: dict[str, str], rules: dict[str, str]) -> str:
    """Return a page's name, with or without its slash; failing that, the first rule that speaks of the word."""
    names = {name.removeprefix("/"): name for name in reversed(pages)} | {name: name for name in pages}
    try:
        return pick(topic, names, "topic")
    except Refusal:
        word = fold(topic)
        found = [name for name in rules if word in name] or [name for name in rules if word in fold(rules[name])]
        if len(word) < 3 or not found:
            raise
        return found[0]
