from discord import AppCommandType


def parts(node):
    yield node
    for child in (*node.get("options", ()), *node.get("choices", ())):
        yield from parts(child)


async def test_every_command_is_described_and_within_discords_limits(table):
    tree = table.env.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands(type=AppCommandType.chat_input)]
    assert len(commands) <= 100
    for command in commands:
        size = 0
        for part in parts(command):
            if "value" not in part:
                assert 1 < len(part["description"]) <= 100 and not part["description"].endswith("…"), part["name"]
                assert len(part["name"]) <= 32 and len(part.get("options", ())) <= 25
            size += sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
        assert size <= 8000, command["name"]


async def test_the_manual_lists_every_command(table, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/commands.md").read_text(encoding="utf-8")
    leaves = [each for each in table.env.bot.tree.walk_commands() if hasattr(each, "parameters")]
    assert [each.qualified_name for each in leaves if f"`/{each.qualified_name}" not in manual] == []
