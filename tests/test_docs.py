import re
import shlex

from typer.main import get_command

from bot.cli import app


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_in_the_docs_leads_somewhere(pytestconfig):
    root = pytestconfig.rootpath
    links = [
        (page.name, page.parent / (path or page.name), anchor)
        for page in (root / "README.md", *root.glob("docs/*.md"))
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link[1].exists() or (link[2] and link[2] not in anchors(link[1]))] == []


def test_every_terminal_example_names_a_real_command_and_its_flags(pytestconfig):
    root = pytestconfig.rootpath
    text = "\n".join(page.read_text(encoding="utf-8") for page in (root / "README.md", *root.glob("docs/*.md")))
    examples = re.findall(r"(?:`|^\$ |^    |^)(?:endround|scripts/run) +([a-z][^`#\n]*)", text, re.MULTILINE)
    assert examples
    commands = get_command(app).commands
    for example in examples:
        name, *words = shlex.split(example)
        assert name in commands, example
        flags = {flag for each in commands[name].params for flag in (*each.opts, *each.secondary_opts)}
        assert {word.partition("=")[0] for word in words if word.startswith("--")} <= flags, example
