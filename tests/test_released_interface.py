"""All that a release offered is still offered. Each fixture lists one release, and is never regenerated."""

import json
from pathlib import Path

import pytest
import typer.main

from bot.cli import app
from bot.cli.settings import Settings

ROOT = Path(__file__).parent.parent


@pytest.fixture(params=sorted(ROOT.glob("tests/fixtures/interface-*.json")), ids=lambda path: path.stem)
def release(request):
    return json.loads(request.param.read_text())


def assert_takes(name, now, then):
    """Both map each parameter to whether it is required."""
    assert set(then) <= set(now), f"{name} has lost a parameter"
    assert not [each for each in now if now[each] and not then.get(each)], f"{name} needs more than it did"


async def test_every_slash_command_takes_what_it_took(release, table):
    commands = {f"/{each.qualified_name}": each for each in table.env.bot.tree.walk_commands()}
    for name, then in release["slash"].items():
        now = {each.display_name: each for each in commands[name].parameters}
        assert_takes(name, {key: now[key].required for key in now}, {key: then[key]["required"] for key in then})
        for key, option in then.items():
            choices = {each.value for each in now[key].choices}
            assert now[key].type.name == option["type"]
            assert not choices or (option["choices"] and set(option["choices"]) <= choices), f"{name} {key}"


def test_every_flag_and_setting_is_there(release):
    offered = set(map(str.upper, Settings.model_fields))
    for name, command in typer.main.get_command(app).commands.items():
        offered |= {f"endround {name}", *(f"endround {name} {flag}" for each in command.params for flag in each.opts)}
    assert set(release["host"]) <= offered
