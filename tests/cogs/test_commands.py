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
