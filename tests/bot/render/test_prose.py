"""Prose keeps its Markdown, and stays in its place."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.render.controls import Colour
from bot.render.log import markdown
from bot.render.markdown import plain, render
from bot.render.pages import MOST_MESSAGES, Allowed, Reply, pages
from bot.render.sizes import length
from rules.chance import RandomDice
from rules.dice import describe, parse, roll
from rules.text import phrase, typed
from rules.text.lines import Line, narration, story
from rules.text.markdown import LONGEST_PROSE, opening

BITS = [
    *"* ** *** _ __ ~~ || | ` `` ``` \\ # ## -# > >>> - [ ]( ) < a word 🐉 🎲 @everyone @here <@7> <@&8>".split(),  # noqa: SIM905
    *[" ", "\n", "\n\n", "\r", "\u2028", "https://example.org/a_b", "<:axe:9>", "\ufdd2", "\ufdd6", "\ufdd8"],
]
scraps = st.lists(st.sampled_from(BITS), max_size=30).map("".join)
posts = st.lists(st.tuples(scraps, st.sampled_from([1, 1, 40, 900])), max_size=4).map(
    lambda parts: "".join(scrap * times for scrap, times in parts)[:LONGEST_PROSE]
)
thorough = settings(derandomize=True, deadline=None, max_examples=200)


def shown(text):
    return render(narration(text), secrets=False)


def rolled(text):
    return render(describe(roll(parse(text), RandomDice(1)), 2000), secrets=False)


@pytest.mark.parametrize(
    "text",
    [
        "*She waits.* **Now** __go__ ~~no~~ ||why|| _so_ ***all***",
        "*a **b** c*",
        "https://example.org/wiki/Long_sword_(weapon)?a=1#top and <https://example.org/_x_>",
        "||https://example.org/a|| [map](https://example.org/m_a_p)",
        "<:long_sword:123> <a:wave:4> <@5> <#6> <t:7:R> snake_case #1",
        r"`2*3` and \*this\*",
        "- a list",
        "*She nods.* *She leaves.* ||one|| ||two|| ~~a~~ ~~b~~",
    ],
)
def test_markdown_is_kept_as_typed(text):
    assert shown(text) == f"> {text}"


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("||open **too `and", r"> \|\|open \*\*too \`and"),
        ("||one\n\n\n\ntwo||", "> ||one||\n> \u200b\n> ||two||"),
        ("### Ogre's turn\n-# 🎲 d20\n>>> x", "> \\#\\#\\# Ogre's turn\n> -\\# 🎲 d20\n> \\>\\>\\> x"),
        ("```py\na\nb```", "> `a`\n> `b`"),
        ("**a ||b** c||", "> **a ||b||** ||c||"),
        ("||one||||two||", "> ||one||\u200b||two||"),
        ("2 * 3 * 4 \\", r"> 2 \* 3 \* 4 \\"),
    ],
)
def test_what_could_leave_its_place_is_mended(text, safe):
    assert shown(text) == safe


@thorough
@given(posts)
def test_every_row_is_quoted_and_closes_its_own_marks(text):
    for row in shown(text).splitlines():
        assert row.startswith("> ") and not re.match(r"> \s*(#+ |-# |>)", row)
        bare = re.sub(r"\\.|``[^`]+``|`[^`]+`|https://[^\s<>|`\\*]*[^\s<>|`\\*_~](\*\w[^\s<>|`\\*]*)*", "", row)
        assert "`" not in bare and not re.search("@(everyone|here)|[\ufdd0-\ufdef]", bare)
        assert bare.count("|") % 4 == bare.count("~") % 4 == bare.count("*") % 2 == 0


@thorough
@given(posts, st.sampled_from([None, Colour.PARTY]))
def test_no_post_overflows_pings_or_shares_a_row_with_the_bot(text, colour):
    reply = Reply(
        [*narration(text), story("THE RULING")], prompt=["THE PROMPT"], lead="<@1>", pings={1, 7}, colour=colour
    )
    made = pages(reply)
    assert len(made) <= MOST_MESSAGES
    for page in made:
        assert length(page.content) <= 2000 and set(page.pings) <= {1}
        assert max(map(length, page.embeds), default=0) <= 4096 and sum(map(length, page.embeds)) <= 6000
    rows = [row for page in made for part in page.text for row in part.splitlines()]
    own = [row for row in rows if row and not row.startswith("> ") and "is in the file" not in row]
    assert sorted(own) == ["<@1>", "THE PROMPT", "THE RULING"]


@pytest.mark.parametrize("colour", [None, Colour.PARTY])
def test_the_longest_spoiler_is_sent_whole_and_stays_one_in_every_message(colour):
    made = pages(Reply(narration("||" + "hush " * 798 + "end||"), colour=colour))
    rows = [row for page in made for part in page.text for row in part.splitlines()]
    assert len(made) > 1 and all(row.startswith("> ||") and row.endswith("||") for row in rows)
    assert "".join(rows).count("hush") == 798


def test_a_mention_stays_out_of_an_embed():
    [page] = pages(Reply(narration("Hello <@7>"), colour=Colour.PARTY))
    assert (page.content, list(page.embeds), set(page.pings)) == ("> Hello <@7>", [], set())


def test_a_spoiler_stays_hidden_when_prose_is_shortened():
    assert opening("It was ||the butler who did it|| all along", 14) == "It was ||the butler||…"
    assert plain(narration("It was ||the butler||")[0], secrets=True) == "It was"


def test_a_total_takes_the_styles_around_it():
    assert rolled("**I hit for [[3]]** and ||sneak [[4]]||").splitlines() == [
        "> **I hit for 3** and ||sneak **4**||",
        "",
        "||3 = **3**||",
        "||4 = **4**||",
    ]


def test_a_roll_in_code_or_after_a_backslash_is_not_rolled():
    assert rolled(r"`[[d20]]` \[[d8]] [[2]][[3]]").splitlines()[0] == r"> `[[d20]]` \[[d8]] **2** **3**"


def test_the_log_keeps_the_markdown_and_spells_out_what_only_discord_shows():
    [logged] = markdown(narration("*Hi* <@5> <:axe:9>\nthere"), secrets=False, names={5: "the GM"})
    assert logged == "\n> *Hi* the GM :axe:  \n> there\n"


def test_narration_stored_by_an_earlier_version_stays_escaped():
    assert render(Line("narration", typed("*old*")), secrets=False) == r"> \*old\*"


def test_a_comment_keeps_its_markdown_but_has_no_bold():
    assert rolled("d1 # *it* ||sp|| https://e.org/a_b_c") == "*it* ||sp|| https://e.org/a_b_c: d1 (1) = **1**"
    assert rolled("d1 # **20** ||open") == r"20 \|\|open: d1 (1) = **1**"
    assert rolled("||x [[d1 # a ||b|| c]]||").endswith("\n||a b c: d1 (1) = **1**||")


def test_a_comment_that_is_cut_short_keeps_its_spoiler():
    request = parse("d1 # ||" + "hush " * 60 + "end||")
    assert render(describe(roll(request, RandomDice(1)), 100), secrets=False).endswith("hush||…: **1**")


@thorough
@given(scraps)
def test_a_phrase_stays_on_its_line_and_closes_its_own_marks(text):
    [row] = render(story("{} END", phrase(text)), secrets=False).splitlines()
    bare = re.sub(r"\\.|``[^`]+``|`[^`]+`|https://[^\s<>|`\\*]*[^\s<>|`\\*_~](\*\w[^\s<>|`\\*]*)*", "", row)
    assert not re.match(r"#+ |-# |>", row) and not re.search("`|@(everyone|here)|[\ufdd0-\ufdef]", bare)
    assert bare.count("|") % 4 == bare.count("~") % 4 == bare.count("*") % 2 == 0


def test_a_phrase_keeps_its_spoiler_in_the_log_and_loses_it_in_a_label():
    line = story("Acts: {}", phrase("*kicks* ||sand||"))
    assert list(markdown([line], secrets=False)) == ["Acts: *kicks* ||sand||"]
    assert plain(line, secrets=True) == "Acts: kicks"


def test_only_the_bots_own_commands_are_made_clickable():
    lines = [*narration("<@7> try `/status`"), phrase("`/status`") + " or `/status`"]
    [page] = pages(Reply(lines), Allowed(commands={"status": 9}))
    assert page.content == "> <@7> try `/status`\n\n`/status` or </status:9>"


def test_a_draft_comes_back_as_it_was_typed():
    draft = "\n\n".join(["*One* ||two|| \\ " + "word " * 150] * 5)
    _, *blocks = pages(Reply(["No."], draft=draft))
    assert all(length(page.content) <= 2000 for page in blocks)
    assert "\n".join(page.content.removeprefix("```\n").removesuffix("\n```") for page in blocks) == draft
    assert pages(Reply(["No."], draft="a ```b```"))[-1].files[0].data == b"a ```b```"
