"""Parsing what is listed in brackets: a mix of single dice, or a group of totals."""

from dataclasses import replace

from rules.dice.notation.modifiers import SELECTS, read_pool
from rules.dice.notation.tokens import Cursor, Token, quoted
from rules.dice.tree import (
    Batch,
    Brackets,
    Group,
    Mix,
    Node,
    Pool,
    Select,
    as_pool,
    divides,
    is_dice,
    pools,
    size,
    terms,
)
from rules.text import Text


def read_list(cursor: Cursor, members: list[Node], opening: Token) -> Pool | Brackets:
    """Read the modifiers after a list whose closing bracket has just been taken."""
    if len(members) == 1:
        return _one_member(cursor, members[0], opening)
    if all(map(is_dice, members)):
        return _mix(cursor, members)
    return _group(cursor, members, opening)


def note_stranded_select(cursor: Cursor, node: Node) -> None:
    """Offer the braces for a sum such as `d6+d8+d12 k2`, where the last dice are too few to choose among."""
    added = [as_pool(term) for sign, term in terms(node) if sign == "+" and is_dice(term)]
    if len(added) < 2:
        return
    *earlier, last = added
    match last:
        case Pool(Batch() as batch, (*others, Select() as select)) if select.covers(batch):
            mix = Mix((*earlier, replace(last, modifiers=tuple(others))))
            cursor.note(
                Text("{} applies only to {}. For all the dice, write {}{}.", select, quoted(batch), quoted(mix), select)
            )


def _one_member(cursor: Cursor, member: Node, opening: Token) -> Pool | Brackets:
    parts = terms(member)
    if all(sign == "+" and is_dice(term) for sign, term in parts):
        return _mix(cursor, [term for _, term in parts])
    if cursor.next.kind in SELECTS:
        problem = "That is one total, with nothing to choose among. Write {d8,2d6}kh2+3 or {d20+5,10}kh."
        raise cursor.refuse(problem, opening.start)
    return Brackets(member)


def _mix(cursor: Cursor, members: list[Node]) -> Pool:
    if len(members) > 1 and cursor.next.kind in SELECTS:
        cursor.note("In a mixed pool, single dice are kept or dropped. To compare totals, write {(2d6),(3d4)}kh.")
    return read_pool(cursor, Mix(tuple(members)))


def _group(cursor: Cursor, members: list[Node], opening: Token) -> Pool:
    pool = read_pool(cursor, Group(tuple(members)))
    if opening.kind == "(" and not (pool.modifiers or pool.successes):
        # Adding them up would misread (1,000) and (1,5).
        raise cursor.refuse("Write + to add these, or keep some, as in {d20,10}kh.", opening.start)
    several_dice = (each for member in members for each in pools(member) if size(each.source) != 1)
    if pool.modifiers and any(several_dice):
        cursor.note("In a list that is not all dice, each entry's total is kept or dropped, not single dice.")
    if any(map(divides, members)):
        cursor.note("Each entry is a whole number, since / rounds down.")
    return pool
