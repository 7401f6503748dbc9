"""The manual's examples are played, and its list of commands is held to the real ones."""

import re
from pathlib import Path

import pytest

from bot.cli.practice.lines import commands, read_line
from rules.chance import RandomDice

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
STEP = re.compile(
    r"^#+ .*(?P<channel>#\w+)$|^(?P<who>GM|Ana|Bo)  +(?P<line>/.+|presses .+)(?P<refusal>\n +🚫.+)?", re.MULTILINE
)
"""A heading that moves play to a channel, or a line of a transcript with any refusal that the page shows for it."""
WALKTHROUGHS = [
    "README.md", "playing.md", "gm.md", "campaign.md", "characters.md", "play-by-post.md", "open-table.md", "stats.md",
    "random-tables.md",
]  # fmt: skip
MARKED = {"": [], "†": ["[who]", "[say]"], "‡": ["[who]", "[say]", "[rolled]"]}


@pytest.fixture
def dice():
    return RandomDice(1)


@pytest.mark.parametrize("page", WALKTHROUGHS)
async def test_a_pages_transcripts_play_in_order(table, page):
    people = {"GM": table.gm, "Ana": table.ana, "Bo": table.bo}
    channels = {}
    steps = list(STEP.finditer(PAGES[page]))
    assert steps
    for step in steps:
        if name := step["channel"]:
            channels[name] = table.guild.create_text_channel(name[1:])
            table = table.next_door(channels[name])
            continue
        if step["line"].startswith("/"):
            command, options = read_line(step["line"], table.env, channels)
            reply = await table.run(people[step["who"]], command, **options)
        else:
            reply = await table.click(people[step["who"]], step["line"].removeprefix("presses "))
        refusals = [line.replace("**", "") for line in reply.content.splitlines() if line.startswith("🚫")]
        assert refusals == ([step["refusal"].strip()] if step["refusal"] else []), step["line"]


async def test_every_command_in_the_manual_has_the_options_that_it_is_given(table):
    known = commands(table.env)
    examples = [
        (page, command, set(re.findall(r"(?<!\S)([a-z_]+):(?! )", rest)))
        for page, text in PAGES.items()
        for command, rest in re.findall(rf"(?<![\w/])/({'|'.join(known)}) ([a-z_]+:[^`\n]*)", text)
    ]
    assert examples
    assert [each for each in examples if each[2] - {option["name"] for option in known[each[1]]}] == []


async def test_the_list_of_commands_gives_each_with_its_options(table):
    rows = "\n".join(line for line in PAGES["commands.md"].splitlines() if line.startswith("|"))
    listed = {" ".join([text, *MARKED[mark]]) for text, mark in re.findall(r"`/([\w \[\]]+)`([†‡]?)", rows)}
    real = {
        " ".join([name, *(each["name"] if each.get("required") else f"[{each['name']}]" for each in options)])
        for name, options in commands(table.env).items()
    }
    assert real - listed == set()
    assert listed - real <= set(commands(table.env))  # which are only mentioned
