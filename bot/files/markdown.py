"""The tables of a Markdown page."""

import re
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.tree import SyntaxTreeNode

from bot.files.grids import Grid, within_width
from rules.errors import Refusal

MOST_CHARACTERS = 2_000_000
"""Markdown is slow to parse."""

# A table is often pasted in a code block, so those are not set apart.
_BLOCKS = MarkdownIt("commonmark").enable("table").disable(["code", "fence", "html_block", "inline"])
_WORDS = MarkdownIt("commonmark")
_UNDER_A_HEADER = re.compile(r"(?=.*\|)[ \t>|:]*+-[- \t|:]*+")
_MARKUP = re.compile(r"[*_`\[<&\\]")
_TIMES = re.compile(r"(?<=\w)\*(?=\w)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")


def is_markdown(text: str) -> bool:
    """Say whether a text has the row of dashes that goes under a table's header."""
    return any(map(_UNDER_A_HEADER.fullmatch, _lines(text)))


def read_markdown(text: str) -> list[Grid]:
    """Return each table, with its rows numbered as the page's lines."""
    filled = ({number: texts for number, texts in table.items() if any(texts)} for table in tables_in(text))
    return [without_markup(Grid(rows, noun="Line")) for rows in filled]


def tables_in(text: str) -> list[dict[int, list[str]]]:
    """Return each table's rows by their lines, with their markup and any empty header."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"A Markdown file can have {MOST_CHARACTERS:,} characters. Copy its tables to a new one.")
    lines = _lines(text)
    for line in lines:
        within_width(line.strip(" \t>|").split("|"))
    return [_rows(node, lines) for node in SyntaxTreeNode(_BLOCKS.parse(text)).walk() if node.type == "table"]


def without_markup(grid: Grid) -> Grid:
    return replace(grid, rows={number: list(map(_words, texts)) for number, texts in grid.rows.items()})


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def _rows(table: SyntaxTreeNode, lines: list[str]) -> dict[int, list[str]]:
    rows = {}
    for row in (row for section in table.children for row in section.children):
        assert row.map
        line = lines[row.map[0]]
        texts = [cell.children[0].content for cell in row.children]
        texts += escapedSplit(line.strip(" \t>|"))[len(texts) :]  # Markdown drops the cells past the header
        if not line.lstrip().startswith("```"):
            rows[row.map[0] + 1] = texts
    return rows


def _words(cell: str) -> str:
    """Return a cell without its styles and links. `<br>` breaks a line, and the stars of `2*d6*3` stay."""
    if not _MARKUP.search(cell):
        return cell.strip()
    [inline] = _WORDS.parseInline(_TIMES.sub(r"\\*", _WIKI_LINK.sub(r"\1", cell)))
    words = []
    for token in inline.children or []:
        if token.type in ("text", "code_inline"):
            words.append(token.content)
        elif token.type == "html_inline" and token.content.lower().startswith("<br"):
            words.append("\n")
    return "".join(words).strip()
