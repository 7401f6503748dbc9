"""Ranking a few hundred paragraphs against a question, with SQLite's full-text search in memory."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import closing
from typing import NamedTuple

_TITLE, _SAYING = 2, 16
"""The worth of a word in a title and of a word in a saying, beside one in the text."""


class Entry(NamedTuple):
    title: str
    text: str
    sayings: Collection[Sequence[str]]
    """What people say when they mean it. A whole saying is worth most, and its single words count as text."""


def rank(entries: Sequence[Entry], words: Sequence[str], telling: Sequence[str]) -> list[int]:
    """Return the places of the entries that fit a question's `words`, best first. Only the `telling` are looked up."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE entries USING fts5(title, text, tokenize = porter)")
        rows = [(each.title, " ".join([each.text, *set().union(*each.sayings)])) for each in entries]
        db.executemany("INSERT INTO entries VALUES (?, ?)", rows)
        sql = f"SELECT rowid - 1, -bm25(entries, {_TITLE}, 1) FROM entries(?)"
        scores: dict[int, float] = dict(db.execute(sql, [" OR ".join(f'"{word}"' for word in telling)]))
        stems = _stems(db, {*words, *(word for each in entries for saying in each.sayings for word in saying)})
    asked = {stems.get(word) for word in words}
    filler = asked - {stems.get(word) for word in telling}
    said = [{frozenset(map(stems.get, saying)) for saying in each.sayings} for each in entries]
    shared_by = Counter(stem for each in said for stem in frozenset().union(*each))
    for place, sayings in enumerate(said):
        heard = frozenset().union(*(saying for saying in sayings if saying <= asked))
        worth = sum((0.5 if stem in filler else 1) / shared_by[stem] ** 0.3 for stem in heard)  # a rare word tells more
        scores[place] = scores.get(place, 0) + _SAYING * worth
    return sorted(filter(scores.__getitem__, scores), key=lambda place: (-scores[place], place))


def _stems(db: sqlite3.Connection, words: Collection[str]) -> dict[str, str]:
    db.execute("CREATE VIRTUAL TABLE words USING fts5(word, tokenize = porter)")
    db.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(words, instance)")
    db.executemany("INSERT INTO words VALUES (?)", [(word,) for word in words])
    return dict(db.execute("SELECT word, term FROM stems JOIN words ON words.rowid = doc"))
