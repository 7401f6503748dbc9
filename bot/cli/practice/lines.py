"""A slash command typed on one line, as the docs and replies write them."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import simcord
from simcord.backend.errors import OptionError
from simcord.enums import OptionType
from simcord.interactions import command_leaves, parse_option_input

from rules.errors import Refusal, UnknownName
from rules.names import fold, nearest, pick
from rules.text import bold, listed

Spec = dict[str, Any]
"""A command or an option, as Discord is told of it."""

_LABEL = re.compile(r"(?<!\S)([A-Za-z_]+):")
_SIGNS = {OptionType.USER: "@", OptionType.CHANNEL: "#"}


def commands(env: simcord.Env) -> dict[str, list[Spec]]:
    """Return each slash command's options, by its whole name."""
    roots = [each for each in env.backend.commands[None].values() if each.get("type", 1) == 1]
    return {" ".join(path): leaf.get("options") or [] for root in roots for path, leaf in command_leaves(root)}


def read_line(line: str, env: simcord.Env, named: Mapping[str, object]) -> tuple[str, dict[str, Any]]:
    """Return a line's command and options, as `member.slash` takes them, or refuse it.

    A value runs up to the next of the command's options, and words before any are its first option's.
    `named` has what a value can point at: `@Ana`, `#town`, or a file's name with its `(name, bytes)`.
    """
    known = commands(env)
    command, rest = _command(line.strip().removeprefix("/"), known)
    specs = {each["name"]: each for each in known[command]}
    texts = _split(command, rest, list(specs))
    if missing := [name for name, each in specs.items() if each.get("required") and name not in texts]:
        raise Refusal("{} needs {}.", bold(f"/{command}"), listed([bold(f"{name}:") for name in missing]))
    return command, {name: _value(command, specs[name], text, named) for name, text in texts.items()}


def _command(text: str, known: Mapping[str, object]) -> tuple[str, str]:
    for name in known:
        if start := re.match(name.replace(" ", r"\s+") + r"(?!\S)", text, re.IGNORECASE):
            return name, text[start.end() :].strip()
    words = _LABEL.split(text)[0].split()[:3]
    group = [name for name in known if words and name.startswith(f"{words[0].lower()} ")]
    typed = "/" + " ".join(words if group else words[:1])[:100]
    raise UnknownName(
        "There is no command {}. {}", bold(typed), nearest(typed, [f"/{name}" for name in group or known])
    )


def _split(command: str, text: str, names: list[str]) -> dict[str, str]:
    if text and not names:
        raise Refusal("{} takes no options.", bold(f"/{command}"))
    labels: dict[str, re.Match[str]] = {}
    others = []
    for label in _LABEL.finditer(text):
        if (name := label[1].lower()) in names:
            labels.setdefault(name, label)
        else:
            others.append(label)
    unused = [name for name in names if name not in labels]
    for label in others:
        # Prose has a space after its colons, so only what looks like a misspelt option is taken for one.
        misspelt = text[label.end() :][:1].strip() and get_close_matches(label[1].lower(), unused, cutoff=0.8)
        if misspelt or label.start() == 0:
            raise UnknownName("{} has no option {}. {}", bold(f"/{command}"), bold(label[1]), nearest(label[1], names))
    first, *ends = [*(label.start() for label in labels.values()), len(text)]
    texts = {name: text[label.end() : end].strip() for (name, label), end in zip(labels.items(), ends, strict=True)}
    if bare := text[:first].strip():
        if names[0] in texts:
            raise Refusal("{} needs an option's name before it. {}", bold(bare[:100]), nearest("", names))
        texts[names[0]] = bare
    if empty := [name for name, value in texts.items() if not value]:
        raise Refusal("{} needs a value after it.", bold(f"{empty[0]}:"))
    return texts


def _value(command: str, spec: Spec, text: str, named: Mapping[str, object]) -> object:
    name, kind = spec["name"], OptionType(spec["type"])
    if choices := spec.get("choices"):
        by_value = {str(each["value"]): each["value"] for each in choices}
        by_label = {fold(each["name"]): each["value"] for each in choices}
        return by_label[fold(text)] if fold(text) in by_label else pick(text, by_value, name)
    if sign := _SIGNS.get(kind):
        return pick(
            sign + text.removeprefix(sign), {key: named[key] for key in named if key[0] == sign}, kind.name.lower()
        )
    if kind is OptionType.ATTACHMENT:
        if not isinstance(named.get(text), tuple):
            raise Refusal("A file can't be typed. Pick {} from the list, and choose it there.", bold(f"/{command}"))
        return named[text]
    if kind is OptionType.BOOLEAN:
        if text.lower() not in ("true", "false"):
            raise Refusal("{} is true or false, not {}.", bold(name), bold(text[:100]))
        return text.lower() == "true"
    try:
        return parse_option_input(command, spec, text if kind is OptionType.STRING else text.removeprefix("+"))
    except OptionError as error:
        if error.code != "option-type":
            raise Refusal("{}.", str(error)[:200]) from None
        wanted = "a whole number" if kind is OptionType.INTEGER else "a number"
        raise Refusal("{} takes {}, not {}.", bold(name), wanted, bold(text[:100])) from None
