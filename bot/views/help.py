"""The pages of `/help` that no game and no command gives, and finding a page."""

import re
from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from bot.render.controls import PER_MENU, Button, Card, Option, control_id, menu_rows
from bot.table.games import GAMES
from rules.engine.commands import Action
from rules.game import AnyGame
from rules.names import fold, pick
from rules.text import Text, Words, listed, resolve, title, typed
from rules.text.reading import rows_of

FIRST_STEPS = """\
I roll dice and referee fights. These are the first steps in **{title}**.
1. **GM:** `/encounter start system:{title}`. Add foes from the card's menu, or with `/npc add`.
2. **Players:** pick a ready-made character on the card, or `/character create`.
3. **GM:** press **Start the fight**.
4. On your turn use the buttons, or type {actions}.
`/status` shows the fight and its buttons again. `/gm undo` takes back a slip. `/roll` works anywhere.
If you see no cards, turn on **Show embeds and preview website links** in Discord's settings."""


STATS_LINE = """\
Entries are separated by commas, and words in "quotes" may hold one. \
`no weapon Sword` removes a thing, and `+=` or `-=` adjusts. \
A weapon that is `natural` leaves no loot. \
A new sheet also takes a stat block from any game, and keeps what it has no key for as notes."""

GUIDES = {
    "running a fight": """\
`/npc add` and `/npc remove` work at any moment. Players see foes only as words; your `/status` has the numbers.
`/gm damage`, `heal`, `set`, `condition` and `turn` correct anything, even during a question. \
Their target can be a comma list, a side, or `Goblin *`.
`/gm undo` and `/gm redo` reach through the whole encounter.
`/gm autopilot` plays NPCs for you, and `/simulate` tells how deadly the fight is.
`/table show` lists the house rules, and `/table gm` adds a co-GM.""",
    "play-by-post": """\
`/encounter start pace:play-by-post` starts each turn by itself, and gives every turn and question 24 hours.
**Queue a turn:** give its commands out of turn, and press **Queue it**.
**Standing orders:** `/orders add` answers a kind of question for you at once. `/orders list` shows both.
At your deadline a question takes its default and a turn passes. `/away` hands over to a cover or the GM.
**Write it up** plays or queues a turn with its narration, and `/say` speaks at any moment.
`/inbox` lists all that waits on you, and `/recap` tells what you missed.""",
    "campaign": """\
Characters keep their **gold**, **xp**, **counters** and notes from fight to fight, and in every channel.
`/loot` takes what the fallen left, `/give` hands a thing over, and `/gm award` pays the party. `/rest` recovers.
For an **ambush**, `/npc add hidden:True` keeps hidden foes in **hiding**, until `/gm reveal` brings them in.
Its `alias` option can hide a real name. `/gm reveal` drops **aliases** too.
In a new **thread** or channel, `/encounter start from:#old-channel` brings the party along.""",
    "between fights": """\
`/table open` makes a table with no fight, where players make their characters.
`/party` shows everyone's health, gold and supplies. `/give to:loot` uses the loot as the party's **stash**.
`/gm check` calls for an ability or skill **check**: for all at once, in secret, or with a button for each player.
`/time` is the game's **clock**. A GM passes time with it, and `/gm condition lasts:1h` burns a **torch** by it.
`/encounter save` keeps a **prepared encounter**, and `/encounter start prepared:` runs it.
In a channel with no table, such as a **town**, these commands and `/rest` work on your own table.""",
    "homebrew": """\
A pack is a TOML file that brings monsters, ready-made characters, random tables and house rules. \
In Corpses it can add wounds and conditions, and in 2d10 weapons, armor and classes.
`/homebrew export` gives the built-in rules to start from, and `/homebrew import` puts yours in play.
`/homebrew wound` and `/homebrew condition` write one in a form, with no file.
`/simulate compare:True` shows what your packs do to this fight.""",
    "dice": """\
`d20+5` · `+5` · `4d6kh3` · `d20+5 adv` · `3d6!` · `2d6ro<3` · `6d10>=8` · `d20+5 vs 15` · `4dF` · `d%` · `d66`
`6x 4d6kh3` repeats, `d20+5; d8+3` rolls both, and `d20+str` reads your sheet.
`I swing [[d20+5]]` rolls inside prose, and words after a roll are a comment.
An ordinary post is rolled if it mentions me, or by **Apps → Roll this post** in its menu.
`/macro save` names a roll, and `/odds` gives its exact chances.""",
    "blank cards": """\
Cards are embeds. If you can't see them, turn on **Show embeds and preview website links** in Discord's \
**Settings → Chat**.
Or a GM can `/table set style plain`, and this table gets text alone.""",
}


def pages(game: AnyGame, rules: BaseModel, commands: Mapping[str, str]) -> dict[str, Words]:
    """Return a game's pages, given the description of each of the bot's top-level commands."""
    actions = [f"`/{slash}`" for slash, kind in game.commands.items() if issubclass(kind, Action)]
    keys = " · ".join(f"`{key.example}`" for key in game.STATS.keys)
    return {
        "first steps": FIRST_STEPS.format(title=game.TITLE, actions=listed(actions[:4], "or")),
        "commands": "\n".join(f"`/{name}` {text}" for name, text in commands.items() if _has(game, name)),
        "stats line": f"{STATS_LINE}\n{keys}",
        **GUIDES,
        **game.manual(rules),
    }


def page(topic: str, books: Sequence[tuple[AnyGame, Mapping[str, Words]]]) -> Card:
    """Return the page that says most about a topic in any of these games, with controls to turn to the others."""
    everything = [(game, pages, name) for game, pages in books for name in pages]
    for word in (fold(topic), *reversed(fold(topic).split()[:5])):  # "critical hit" may be under either word
        game, pages, name = max(everything, key=lambda each: _relevance(word, each[2], each[1][each[2]]))
        if any(_relevance(word, name, pages[name])):
            break
    else:
        name = pick(topic, {each.removeprefix("/"): each for each in pages} | {each: each for each in pages}, "topic")
    options = [Option(each.capitalize(), each) for each in pages if not each.startswith("/")][: 3 * PER_MENU]
    others = [
        Button(each.TITLE, control_id("help", key, "first steps")) for key, each in GAMES.items() if each is not game
    ]
    rows = [*menu_rows(f"More, with the {game.TITLE} rules…", control_id("help", game.KEY), options), others]
    return Card([title(typed(name.capitalize())), *_term_first(word, rows_of(pages[name]))], rows)


def _term_first(word: str, lines: list[Text]) -> list[Text]:
    """Move the term that was asked for to the top of a page that is a list of terms, such as the conditions."""
    if not all(_folded(line).startswith("**") for line in lines):
        return lines
    return sorted(lines, key=lambda line: not _folded(line).startswith(f"**{word}**:"))


def _relevance(word: str, name: str, page: Words) -> tuple[int, ...]:
    """Rank a page for a word: by its name, then by the terms that it defines in bold, then by mentions."""
    stem = word.removesuffix("s")
    if name.startswith("/"):
        return False, name in (word, f"/{word}")
    if len(word) < 3:
        return name == word, False, False, f"**{word}**" in _folded(page)
    starts, text = re.compile(rf"\b{re.escape(stem.removesuffix('ment'))}"), _folded(page)
    terms = [term.removesuffix("s") for term in re.findall(r"\*\*(.+?)\*\*", text)]
    in_name, in_terms = bool(starts.search(name)), any(map(starts.search, terms))
    mentions = len(starts.findall(text))
    explains = bool(mentions) and name != "stats line"  # which only lists the keys
    return name.removesuffix("s") == stem, False, in_name, stem in terms, in_terms, explains, mentions


def _folded(text: Words) -> str:
    return fold(resolve(text, secrets=False))


def _has(game: AnyGame, command: str) -> bool:
    """Return whether a command is of any use in a game."""
    if command == "defend":
        return any(kind.is_defense for kind in game.QUESTIONS.values())
    games = [each for each in GAMES.values() if command in (slash.partition(" ")[0] for slash in each.commands)]
    return game in games or not games
