"""Finding the page that a topic names, or the paragraph that answers a question."""

import difflib
import re
from collections.abc import Sequence

from bot.features.help.book import FIRST_PAGE, Book, Paragraph
from bot.render.controls import PER_MENU, Button, Card, Option, Row, control_id, key, menu_rows
from bot.store import search
from bot.table.games import GAMES
from rules.errors import UnknownName
from rules.names import fold
from rules.text import Words, bold, note, resolve, title, typed
from rules.text.reading import rows_of

_FILLER_WORDS = """
a about again an and any anyone are as at be been but by can could did do does doesn don down for from get gets
getting go goes got had happen happens has have how i if im in into is isn it its just know let lets m make me mean
means more much my need no not of off on one or our out please s should so some somebody someone t than that the their
them then there they this to up us ve want was way we were what whats when where which who why will with work works
would you your actually already anything being doing ever everything here him his her now really something still
thing things
"""
_FILLER = frozenset(_FILLER_WORDS.split())
_SPELLINGS = {
    "armour": "armor", "defence": "defense", "enemy": "foe", "enemies": "foe", "monster": "foe", "monsters": "foe",
    "baddies": "foe", "mob": "foe", "mobs": "foe", "char": "character", "toon": "character", "guy": "character",
    "pc": "character", "combat": "fight", "battle": "fight", "hitpoints": "hp", "dmg": "damage", "init": "initiative",
    "coins": "gold", "money": "gold", "gp": "gold", "exp": "xp", "experience": "xp", "lvl": "level", "zero": "0",
    "died": "die", "dies": "die", "dying": "die", "dead": "die", "death": "die", "bought": "buy", "ran": "run",
    "shot": "shoot", "slept": "sleep", "went": "go", "goes": "go", "lost": "lose", "made": "make", "gave": "give",
    "health": "hp", "swing": "attack", "swings": "attack", "stab": "attack", "strike": "attack", "whiff": "miss",
    "blade": "sword", "blades": "sword", "knife": "dagger", "knives": "dagger", "buddy": "friend", "food": "ration",
    "injury": "wound", "injuries": "wound", "energy": "stamina", "blood": "bleed", "snuck": "sneak", "taken": "take",
}  # fmt: skip
"""Words that mean the same in a question and in its answer."""
_MOST_WORDS, _RUNNERS_UP = 20, 3
_RULING = note("[R] marks a ruling of ours, where the game's author is silent.")


def answer(topic: str, books: Sequence[Book]) -> Card:
    """Return the answer from any of these games' books, with controls to read on."""
    wanted = fold(topic)
    for book in books:
        for name in (wanted, f"{wanted}s", *([f"/{wanted}"] if " " in wanted else [])):
            if page := next((each for each in book.pages if fold(each) == name), None):
                return _card(book, page, book.pages[page], alone=len(books) == 1)
        for each in book.paragraphs:
            if _id(each) == topic:
                return _found(book, [each], alone=len(books) == 1)
    if not (found := find(topic, books)) and (usage := books[0].pages.get(f"/{wanted}")):
        return _card(books[0], f"/{wanted}", usage, alone=len(books) == 1)
    if not found:
        raise UnknownName("There is no topic called {}. Ask in other words, or browse from `/help`.", bold(topic))
    book = found[0][0]
    return _found(book, [paragraph for each, paragraph in found if each is book], alone=len(books) == 1)


def find(question: str, books: Sequence[Book]) -> list[tuple[Book, Paragraph]]:
    """Return the paragraphs that best answer a question. One that defines its very words comes first."""
    everything = [(book, each) for book in books for each in book.paragraphs]
    entries = [
        search.Entry(" ".join([each.title, *each.terms]), each.searched, _sayings(each)) for _, each in everything
    ]
    known = {word for each in entries for word in _words(f"{each.title} {each.text}")} | _FILLER
    known |= {word for each in entries for saying in each.sayings for word in saying}
    words = [_as_meant(word, known) for word in _words(question)[:_MOST_WORDS]]
    places = search.rank(entries, words, [word for word in words if word not in _FILLER] or words) if words else []
    found = [everything[place] for place in places[: 1 + _RUNNERS_UP]]
    return sorted(found, key=lambda each: words not in map(_words, [each[1].title, *each[1].terms]))


def _words(text: str) -> list[str]:
    return [_SPELLINGS.get(word, word) for word in re.findall(r"[^\W_]+", fold(text).replace("'", ""))]


def _sayings(paragraph: Paragraph) -> list[list[str]]:
    """Return the ways to ask for a paragraph. One term out of a list is asked for by its name."""
    sayings = [*paragraph.words.split(","), *([paragraph.title] if paragraph.by_title else []), *paragraph.terms]
    return list(filter(None, map(_words, sayings)))


def _as_meant(word: str, known: set[str]) -> str:
    """Mend two swapped letters, or any slip in a long word."""
    if word in known or len(word) < 4:
        return word
    swapped = [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1)]
    if mended := [each for each in swapped if each in known]:
        return mended[0]
    return next(iter(difflib.get_close_matches(word, [each for each in known if each[0] == word[0]], 1, 0.88)), word)


def _found(book: Book, paragraphs: Sequence[Paragraph], *, alone: bool) -> Card:
    best, *others = paragraphs
    whole = [] if best.text == book.pages[best.page] else [_button(book, f"All of {best.page}", best.page)]
    also = [_button(book, each.title, _id(each)) for each in others]
    return _card(book, best.title, best.text, [*whole, *also], alone=alone)


def _card(book: Book, heading: str, text: Words, buttons: Sequence[Button] = (), *, alone: bool) -> Card:
    lines: list[Words] = [title(typed(heading[:1].upper() + heading[1:])), *rows_of(text)]
    if "[R]" in resolve(text, secrets=False):
        lines.append(_RULING)
    options = [Option(each.capitalize(), each) for each in book.pages if not each.startswith("/")][: 3 * PER_MENU]
    rows: list[Row] = [buttons] if buttons else []
    rows += menu_rows(f"More, with the {book.game.TITLE} rules…", control_id("help", book.game.KEY), options)
    if not alone:
        others = [each for each in GAMES.values() if each is not book.game]
        rows.append([Button(each.TITLE, control_id("help", each.KEY, FIRST_PAGE)) for each in others])
    return Card(lines, rows)


def _button(book: Book, label: str, topic: str) -> Button:
    return Button(label[:1].upper() + label[1:], control_id("help", book.game.KEY, topic))


def _id(paragraph: Paragraph) -> str:
    return key(f"{paragraph.page} {paragraph.title}")
