"""Ranking a few hundred paragraphs against a question, with SQLite's full-text search in memory."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing

_WEIGHTS = 6, 4, 1


def rank(rows: Iterable[tuple[str, str, str]], phrases: Sequence[str], most: int) -> list[int]:
    """Return the places of the rows that best fit any phrase. A row is a title, other words for it, and text."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE paragraphs USING fts5(title, words, text, tokenize = porter)")
        db.executemany("INSERT INTO paragraphs VALUES (?, ?, ?)", rows)
        sql = "SELECT rowid - 1 FROM paragraphs(?) ORDER BY bm25(paragraphs, ?, ?, ?), rowid LIMIT ?"
        query = " OR ".join(f'"{phrase}"' for phrase in phrases)
        return [place for (place,) in db.execute(sql, (query, *_WEIGHTS, most))] if query else []
