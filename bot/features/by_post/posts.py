"""Rolling the `[[dice]]` in an ordinary message, once."""

import re
from dataclasses import dataclass, replace

from bot.features.dice import rolls
from bot.render.controls import key
from bot.render.pages import Reply
from bot.session.account import Account
from bot.store import posts
from bot.store.posts import RolledPost
from bot.views import cards
from rules.chance import Cup
from rules.dice import inline_rolls
from rules.errors import NotAllowed, Refusal
from rules.names import fold
from rules.sheets.combatant import Combatant
from rules.text import Text, dotted, joined, mention, note, roll_line, typed
from rules.text.lines import prose_line
from rules.text.markdown import SPOILER, around_totals
from rules.text.reading import rows_of

_REPOSTED_WITHIN = 30
"""Seconds that a proxy bot may take to post its copy."""
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class ChatPost:
    """An ordinary message."""

    id: int
    channel: int
    at: float
    text: str
    link: str
    author: int | None
    """None if a bot or a webhook posted it, as a proxy bot does for a player."""
    name: str
    """The name that it was posted under."""


class AlreadyRolled(Refusal):
    """A post, or the original that it is a copy of, has had its dice."""


def without_mention(text: str, user: int, role: int | None) -> str:
    """Take mentions of the bot and its role out of a post, with any space or comma that they would leave stranded."""
    named = rf"<@(?:!?{user}|&{role})>"
    return re.sub(rf"^\s*{named}[,:]?\s*| *{named}(?!\w)|{named}", "", text)


async def reads_every_post(account: Account) -> bool:
    context = await account.context()
    return context is not None and context.table.options.read_posts


async def roll(account: Account, post: ChatPost, cup: Cup) -> Reply:
    """Roll a post with its author's sheet and macros. The answer repeats its words, since the post may be deleted."""
    await _require_unrolled(account, post)
    if not inline_rolls(post.text):
        raise Refusal("That post has no roll. Put dice in double brackets, as in `I kick the door [[d20+str]]`.")
    await _require_author_or_gm(account, post)
    roller = post.author or account.user
    theirs = replace(account, user=roller, caller=account.caller and replace(account.caller, user=roller))
    context = await theirs.context()
    who = await rolls.sheet(context, post.text) if post.author else await _character_posted_as(account, post)
    prose, dice, totals = await rolls.in_prose(theirs, post.text, who, cup)
    posts.add(account.db, RolledPost(post.id, roller, post.channel, post.at, _fingerprints(post), dice), account.caller)
    heading = Text("🎲 {}", mention(roller)) + (Text(" as {}", typed(who.name)) if who else "")
    rolls.log(context, [roll_line(heading), prose, *dice], cup.throws)
    colour = cards.colour_at(context.table if context else None)
    return Reply(
        [prose_line(around_totals(prose.prose or "")), *dice],
        lead=rolls.with_totals(roll_line(dotted(heading, f"[post](<{post.link}>)")), totals, colour),
        colour=colour,
        public=True,
        authors={roller},
    )


def unrolled(post: ChatPost, refusal: Refusal) -> Reply:
    """Tell the channel why a post was not rolled. Only an interaction can be answered in private."""
    # A refusal quotes the words around the slip, without the marks that hid them.
    why = [Text("||{}||", row) if SPOILER in post.text else row for row in rows_of(refusal)]
    how = note("Edit the post, then choose **Apps → Roll this post** in its menu.")
    return Reply([f"🚫 I can't roll [that post](<{post.link}>).", *why, how], public=True)


async def _require_unrolled(account: Account, post: ChatPost) -> None:
    dice = await posts.dice_of(account.db, post.id)
    if not dice and post.author is None:
        since = post.at - _REPOSTED_WITHIN
        dice = await posts.dice_of_twin(account.db, post.channel, _fingerprints(post)[0], since, post.at)
    if dice:
        raise AlreadyRolled(joined(["That post has been rolled, and an edit does not roll it again.", *dice], "\n"))


async def _require_author_or_gm(account: Account, post: ChatPost) -> None:
    context = await account.context()
    if account.user == post.author or (context and context.is_gm):
        return
    if post.author:
        raise NotAllowed("Only {}, who wrote that post, or a GM of this table can roll it.", mention(post.author))
    raise NotAllowed(
        "A bot posted that, so I can't tell whose it is, and only a GM can roll it. "
        "Mention me in a post to have it rolled before a proxy bot takes it."
    )


async def _character_posted_as(account: Account, post: ChatPost) -> Combatant | None:
    context = await account.context()
    seated = context.state.combatants if context else []
    return next((each for each in seated if fold(each.name) == fold(post.name)), None)


def _fingerprints(post: ChatPost) -> list[str]:
    """Hash a post's words, and then the same less the first, the last or both: a proxy bot strips such tags."""
    found = inline_rolls(post.text)
    start, end = (found[0].start(), found[-1].end()) if found else (0, 0)
    before, after = _WORD.findall(post.text[:start]), _WORD.findall(post.text[end:])
    return [
        key(" ".join([*head, post.text[start:end], *tail]))
        for head in (before, before[1:])
        for tail in (after, after[:-1])
    ]
