"""All that `/help` can say at one table, with nothing of the other games."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import NamedTuple

from pydantic import BaseModel

from bot.table.games import GAMES
from bot.table.settings import Setting
from rules.engine.commands import Action
from rules.game import AnyGame
from rules.text import Text, Words, joined, listed, resolve, typed
from rules.text.reading import rows_of

FIRST_PAGE = "first steps"
_GUIDES: dict[str, list[dict[str, str]]] = tomllib.loads(files(__package__).joinpath("guides.toml").read_text("utf-8"))
_ASKED_AS: dict[str, str] = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
_TERM = re.compile(r"(?:`[^`]+` )?\*\*(.+?)\*\*(?: \([^)]*\))?:")
COMMAND = re.compile(r"`/([\w ]+?)(?: \w+:|`)")
_LONG_LIST = 6
_LIST_OF_THINGS = "weapons"
"""A question that happens to name a sword is seldom about its entry there."""
_NEEDS_RULES = ("simulate", "gm autopilot")


class Usage(NamedTuple):
    """A slash command, or a group of them."""

    name: str
    description: str
    options: Sequence[tuple[str, bool, str]] = ()
    """The name of each, whether it is required, and its description."""


class Paragraph(NamedTuple):
    page: str
    title: str
    words: str
    """What players say when they mean it."""
    text: Words
    searched: str
    by_title: bool = False
    """Its title is one of the things that players say."""
    terms: Sequence[str] = ()
    """What it defines, in bold. They count as part of its title."""


@dataclass(frozen=True)
class Book:
    game: AnyGame
    pages: Mapping[str, Words]
    paragraphs: Sequence[Paragraph]


def book(game: AnyGame, rules: BaseModel, commands: Sequence[Usage]) -> Book:
    commands = [each for each in commands if _has(game, each.name)]
    manual, guides = game.manual(rules), {page: _guide(game, page, commands) for page in _GUIDES}
    usages = {f"/{each.name}": _usage(game, each, commands) for each in commands}
    pages: dict[str, Words] = {page: joined((each.text for each in found), "\n") for page, found in guides.items()}
    pages["commands"] = "\n".join(f"`/{each.name}` {each.description}" for each in commands if " " not in each.name)
    pages["stats line"] += "\n" + " · ".join(f"`{key.example}`" for key in game.STATS.keys)
    paragraphs = [each for page, text in manual.items() for each in _of_a_rule(page, text)]
    paragraphs += [each for page, found in guides.items() if page not in manual for each in found]
    paragraphs += [_of_a_house_rule(name, rules) for name in game.HouseRules.model_fields]
    return Book(game, {page: text for page, text in {**pages, **manual, **usages}.items() if text}, paragraphs)


def _has(game: AnyGame, command: str) -> bool:
    """Return whether a command, or a group of them, is of any use in a game."""
    if command in ("defend", "answer"):
        return any(kind.is_defense or command == "answer" for kind in game.QUESTIONS.values())
    if command in _NEEDS_RULES:
        return game.HAS_RULES
    group = command.partition(" ")[0]
    if group in GAMES:
        return group == game.KEY
    return command in game.commands or not any(command in each.commands for each in GAMES.values())


def _guide(game: AnyGame, page: str, commands: Sequence[Usage]) -> list[Paragraph]:
    """Return a guide's paragraphs, but for those which name a command that the game lacks."""
    actions = [f"`/{slash}`" for slash, kind in game.commands.items() if issubclass(kind, Action) and slash != "give"]
    rests = listed([f"`{kind}`" for kind in game.Sheet.RESTS], "or")
    known = {*(each.name for each in commands), *(key.name for key in game.STATS.keys), *game.HouseRules.model_fields}
    found = []
    for each in _GUIDES[page]:
        text = each["text"].strip().replace("\n", " ").replace("<br> ", "\n")
        for blank, words in (("GAME", game.IN_A_SENTENCE), ("ACTIONS", listed(actions[:3], "or")), ("RESTS", rests)):
            text = text.replace(f"<{blank}>", words)
        if {*COMMAND.findall(text), each.get("needs", "help")} <= known:
            found.append(Paragraph(page, each["title"], each.get("words", ""), text, text))
    return found


def _of_a_rule(page: str, text: Words) -> list[Paragraph]:
    """Return a page of the rules as one paragraph. In a long list, each term is also one of its own."""
    rows, words = rows_of(text), _ASKED_AS.get(page, "")
    terms = {found[1]: row for row in rows if (found := _TERM.match(_plain(row)))}
    if len(terms) < _LONG_LIST:
        return [Paragraph(page, page, words, text, _plain(text), True, re.findall(r"\*\*(.+?)\*\*", _plain(text)))]
    others = " ".join(_plain(row) for row in rows if row not in terms.values())
    each_term = [
        Paragraph(page, term, _ASKED_AS.get(term, ""), row, _plain(row), page != _LIST_OF_THINGS)
        for term, row in terms.items()
    ]
    return [Paragraph(page, page, words, text, others, True), *each_term]


def _of_a_house_rule(name: str, rules: BaseModel) -> Paragraph:
    rule, words = Setting(name, type(rules)), name.replace("_", " ")
    value = rule.show(getattr(rules, name))
    text = f"{rule.description}. Here it is `{value}`. A GM changes it with `/table set setting:{name}`."
    return Paragraph(
        "running a fight", f"the house rule {name}", _ASKED_AS.get(f"house rule {name}", words), text, text
    )


def _usage(game: AnyGame, command: Usage, everything: Sequence[Usage]) -> Words:
    if inside := [each for each in everything if each.name.startswith(f"{command.name} ")]:
        return "\n".join(f"`/{each.name}` {each.description}" for each in inside)
    options = [
        Text("`{}`{}: {}", name, "" if required else " (optional)", typed(description))
        for name, required, description in command.options
        if name not in game.UNUSED_OPTIONS
    ]
    return joined([command.description, *options], "\n")


def _plain(text: Words) -> str:
    return resolve(text, secrets=False)
