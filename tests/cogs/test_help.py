import re
import tomllib
from importlib.resources import files

import pytest

from bot.features.help import answers
from bot.features.help.book import Usage, book
from bot.table.games import GAMES
from tests.text import readable


@pytest.mark.parametrize("system", GAMES.values(), ids=GAMES)
async def test_the_first_page_and_the_list_name_only_what_the_game_takes(table, system):
    await table.run(table.gm, "encounter start", system=system.KEY)
    lacking = {"move", "cast", "act", "use", "wound"} - set(system.commands)
    for topic in ("first steps", "commands"):
        named = set(re.findall(r"[`<]/([\w ]+)", (await table.run(table.ana, "help", topic=topic)).content))
        assert "status" in named and not named & lacking


@pytest.mark.parametrize(
    ("system", "topic", "page"),
    [
        ("24", "harm", "Intents"),
        ("24", "hazard", "Hazard"),
        ("2d10", "opportunity attack", "Opportunity attacks"),
        ("corpses", "attack", "Attacks"),
        ("corpses", "/attack", "/attack"),
        ("corpses", "parry", "Defense"),
        ("corpses", "gm undo", "/gm undo"),
        ("corpses", "hidden", "Hidden foes"),
        ("2d10", "hidden foes", "Hidden foes"),
        ("24", "thread", "Other channels"),
        ("open", "xp", "Awards"),
        ("corpses", "alias", "Hidden foes"),
        ("24", "close", "Moves"),
        ("corpses", "heal", "Healing"),
        ("24", "heal", "Recovering"),
        ("open", "heal", "Taking damage"),
        ("24", "flee", "Fleeing"),
        ("corpses", "poisoned", "Giving a condition"),
        ("corpses", "loot", "Loot"),
        ("corpses", "critical", "Attacks"),
        ("corpses", "death", "Wounds"),
        ("corpses", "how to parry", "Defense"),
        ("24", "stamina", "Collapse"),
        ("24", "footing", "Collapse"),
    ],
)
async def test_a_topic_opens_the_page_about_it(table, system, topic, page):
    reply = await table.run(table.ana, "help", topic=topic, system=system)
    assert reply.content.splitlines()[0].removeprefix("## ") == page


async def test_any_games_rules_can_be_read_with_no_table(table):
    assert "d4, d6" in (await table.run(table.ana, "help", topic="leverage")).text
    await table.click(table.ana, "2d10")
    assert "Near Miss" in (await table.click(table.ana, "Degrees")).text
    assert "no topic" in (await table.run(table.ana, "help", topic="zzyzx")).text


def commands_of(table):
    return [Usage(each.qualified_name, each.description) for each in table.env.bot.tree.walk_commands()]


async def test_every_guide_is_shown_in_some_game_and_so_names_only_real_commands(table):
    guides = tomllib.loads(files("bot.features.help").joinpath("guides.toml").read_text("utf-8"))
    books = [book(game, game.HouseRules(), commands_of(table)) for game in GAMES.values()]
    shown = {each.title for one in books for each in one.paragraphs}
    assert {each["title"] for page in guides.values() for each in page} - shown == set()


@pytest.mark.parametrize("system", GAMES.values(), ids=GAMES)
async def test_help_has_nothing_of_another_game_and_explains_its_rulings(table, system):
    ours = book(system, system.HouseRules(), commands_of(table))
    others = {f"`/{key} " for key in GAMES if key != system.KEY}
    for page in ours.pages:
        text = readable(answers.answer(page, [ours]).lines)
        assert not any(command in text for command in others), page
        assert "[R]" not in text or "a ruling of ours" in text


@pytest.mark.parametrize("system", GAMES.values(), ids=GAMES)
def test_every_number_die_and_term_in_a_games_help_is_on_its_rules_page(pytestconfig, system):
    name = {"open": "open-table"}.get(system.KEY, system.KEY)
    shared = (pytestconfig.rootpath / "docs/tactics.md").read_text("utf-8").lower()
    page = (pytestconfig.rootpath / f"docs/{name}.md").read_text("utf-8").lower()
    words = set(re.findall(r"\w+", page))
    for topic, text in system.manual(system.HouseRules()).items():
        text, where = readable(text).lower(), words
        if topic in ("tactics", "morale"):  # every game has the same ones
            where = words | set(re.findall(r"\w+", shared))
        terms = " ".join(re.findall(r"\*\*(.+?)\*\*", text))
        assert {*re.findall(r"\b\d*d?\d+\b", text), *re.findall(r"\w+", terms)} - where == set(), topic


async def test_a_question_in_a_players_words_opens_the_paragraph_that_settles_it(table, pytestconfig):
    """The questions are model-written and model-labelled."""
    books = {key: book(game, game.HouseRules(), commands_of(table)) for key, game in GAMES.items()}
    text = (pytestconfig.rootpath / "tests/fixtures/help-questions.tsv").read_text("utf-8")
    for key, question, title in (line.split("\t") for line in text.splitlines()):
        assert answers.find(question, [books[key]])[0][1].title.lower() == title.lower(), question
