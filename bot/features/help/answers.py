"""Finding the page that a topic names, or the paragraph that answers a question."""

import difflib
import re
from collections.abc import Sequence
from itertools import pairwise

from bot.features.help.book import FIRST_PAGE, Book, Paragraph
from bot.render.controls import PER_MENU, Button, Card, Option, Row, control_id, key, menu_rows
from bot.store import search
from bot.table.games import GAMES
from rules.errors import UnknownName
from rules.names import fold
from rules.text import Words, bold, note, resolve, title, typed
from rules.text.reading import rows_of

_FILLER = frozenset(
    [
        "a",
        "about",
        "again",
        "an",
        "and",
        "any",
        "anyone",
        "are",
        "as",
        "at",
        "be",
        "been",
        "but",
        "by",
        "can",
        "could",
        "did",
        "do",
        "does",
        "doesn",
        "don",
        "down",
        "for",
        "from",
        "get",
        "gets",
        "getting",
        "go",
        "goes",
        "got",
        "had",
        "happen",
        "happens",
        "has",
        "have",
        "how",
        "i",
        "if",
        "im",
        "in",
        "into",
        "is",
        "isn",
        "it",
        "its",
        "just",
        "know",
        "let",
        "lets",
        "m",
        "make",
        "me",
        "mean",
        "means",
        "more",
        "much",
        "my",
        "need",
        "no",
        "not",
        "of",
        "off",
        "on",
        "one",
        "or",
        "our",
        "out",
        "please",
        "s",
        "should",
        "so",
        "some",
        "somebody",
        "someone",
        "t",
        "than",
        "that",
        "the",
        "their",
        "them",
        "then",
        "there",
        "they",
        "this",
        "to",
        "up",
        "us",
        "ve",
        "want",
        "was",
        "way",
        "we",
        "were",
        "what",
        "whats",
        "when",
        "where",
        "which",
        "who",
        "why",
        "will",
        "with",
        "work",
        "works",
        "would",
        "you",
        "your",
    ]
)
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
    if not (found := find(topic, books)):
        raise UnknownName("There is no topic called {}. Ask in other words, or browse from `/help`.", bold(topic))
    book = found[0][0]
    return _found(book, [paragraph for each, paragraph in found if each is book], alone=len(books) == 1)


def find(question: str, books: Sequence[Book]) -> list[tuple[Book, Paragraph]]:
    """Return the paragraphs that best answer a question. Words side by side count again as a phrase.

    One that defines the very words comes first.
    """
    everything = [(book, each) for book in books for each in book.paragraphs]
    rows = [(f"{each.title} {each.terms}", each.words, each.searched) for _, each in everything]
    words = re.findall(r"[^\W_]+", fold(question))[:_MOST_WORDS]
    meant = [word for word in words if word not in _FILLER] or words
    pairs = [f"{one} {other}" for one, other in pairwise(words) if one in meant or other in meant]
    places = search.rank(rows, [*meant, *pairs], 1 + _RUNNERS_UP)
    if not places:  # perhaps misspelt
        known = set(re.findall(r"\w+", " ".join(f"{heading} {other}" for heading, other, _ in rows).lower()))
        close = [each for word in meant for each in difflib.get_close_matches(word, known, n=1, cutoff=0.8)]
        places = search.rank(rows, close, 1 + _RUNNERS_UP)
    found = [everything[place] for place in places]
    return sorted(found, key=lambda each: fold(question) not in fold(f"{each[1].title}, {each[1].terms}").split(", "))


def _found(book: Book, paragraphs: Sequence[Paragraph], *, alone: bool) -> Card:
    best, *others = paragraphs
    whole = [] if best.text == book.pages[best.page] else [_button(book, f"All of {best.page}", best.page)]
    also = [_button(book, each.title or each.page, _id(each)) for each in others]
    return _card(book, best.title or best.page, best.text, [*whole, *also], alone=alone)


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
