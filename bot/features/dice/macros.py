"""A user's saved rolls, which follow them to every server and DM."""

from contextlib import suppress

from bot.render.markdown import render
from bot.render.pages import File, Reply
from bot.render.sizes import MESSAGE, length
from bot.session.account import Account
from bot.store import rolls
from bot.table.games import GAMES
from rules.dice import check
from rules.dice.rolling.macros import check_rollable, expand, label, read_name, unlabelled
from rules.errors import Refusal
from rules.names import pick_whole
from rules.text import Text, Words, bold, note, typed

MOST_MACROS = 500
_SHEET_NAMES = {name for game in GAMES.values() for name in game.Sheet(id=0, name="Anyone").numbers()}


async def saved(account: Account) -> dict[str, str]:
    return await rolls.macros(account.db, account.user)


async def save(account: Account, name: str, dice: str) -> list[Words]:
    name, old = read_name(name), await saved(account)
    if name not in old and len(old) >= MOST_MACROS:
        raise Refusal(f"The limit is {MOST_MACROS} macros. `/macro delete` makes room.")
    dice, _ = expand(" ".join(dice.split()), old)
    remarks = ([Text("It was {}", typed(old[name]))] if name in old else []) + list(
        check_rollable(dice, _SHEET_NAMES).notes
    )
    rolls.save_macro(account.db, account.user, name, dice)
    return [Text("Saved {}: {}", bold(name), typed(dice)), f"Roll it with `/roll dice:{name}`.", *map(note, remarks)]


async def listing(account: Account) -> Reply:
    macros = await saved(account)
    if not macros:
        return Reply(["You have no macros yet. Try `/macro save name:axe dice:d12+4`."])
    lines: list[Words] = [f"Your macros ({len(macros)} of {MOST_MACROS})"]
    lines += [Text("{}: {}", bold(name), typed(dice)) for name, dice in macros.items()]
    if length(render(lines, secrets=False)) <= MESSAGE:
        return Reply(lines)
    text = "".join(f"{name}: {dice}\n" for name, dice in macros.items())
    return Reply(lines[:1], file=File("macros.txt", text.encode()))


async def to_delete(account: Account, text: str) -> tuple[str, str]:
    macros = await saved(account)
    name = pick_whole(unlabelled(text, macros), {name: name for name in macros}, "macro")
    return name, macros[name]


def delete(account: Account, name: str) -> None:
    rolls.delete_macro(account.db, account.user, name)


async def suggest_names(account: Account) -> dict[str, str]:
    return {name: label(name, dice) for name, dice in (await saved(account)).items()}


async def suggest_dice(account: Account, text: str) -> dict[str, str]:
    """Label the macros, then recent rolls. A whole roll leads, or Enter would swap `d20` for an old `d20+5`."""
    macros, labels = await saved(account), {}
    with suppress(Refusal):
        check(expand(text, macros)[0])
        labels[text] = text
    labels |= {name: label(name, dice) for name, dice in macros.items()}
    return labels | {dice: dice for dice in await rolls.recent_dice(account.db, account.user)}
