"""The least that discord.py accepts as Discord's JSON."""

APPLICATION, GUILD = 1 << 40, 2 << 40
EPHEMERAL = 64
VIEW_CHANNEL, ALL_IT_ASKS_FOR = 1 << 10, 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 16 | 1 << 38 | 1 << 51
_TIME = "2026-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5, dict: 11}


def user(id_):
    return {"id": str(id_), "username": f"user{id_}", "discriminator": "0", "avatar": None}


def application():
    """One that is set up as the docs say."""
    named = {"id": str(APPLICATION), "name": "Endround", "description": "", "icon": None, "verify_key": ""}
    installs = {"integration_types_config": {"0": {}, "1": {}}}
    return named | installs | {"bot_public": False, "bot_require_code_grant": False, "owner": user(1)}


def ready(gateway, shard, *, member):
    guilds = [{"id": str(GUILD), "unavailable": True}] if shard[0] == 0 and member else []
    session = {"session_id": "session", "resume_gateway_url": gateway, "shard": shard}
    return session | {"user": user(APPLICATION), "application": {"id": str(APPLICATION), "flags": 0}, "guilds": guilds}


def guild(channels):
    return {
        "id": str(GUILD),
        "name": "Fake",
        "unavailable": False,
        "member_count": 1,
        "channels": list(map(channel, channels)),
    }


def channel(id_):
    return {
        "id": str(id_),
        "guild_id": str(GUILD),
        "type": 0,
        "name": "table",
        "position": 0,
        "permission_overwrites": [],
    }


def attachment(id_, name, size, url):
    return {"id": str(id_), "filename": name, "size": size, "url": url, "proxy_url": url}


def message(id_, channel_id, body):
    return {
        **{"id": str(id_), "channel_id": str(channel_id), "type": 0, "author": user(APPLICATION)},
        **{"timestamp": _TIME, "edited_timestamp": None, "tts": False, "pinned": False, "mention_everyone": False},
        **{"mentions": [], "mention_roles": [], "attachments": [], "embeds": body.get("embeds") or []},
        **{"content": body.get("content") or "", "components": body.get("components") or []},
        "flags": body.get("flags") or 0,
        **{"files": body.get("files", {}), "pings": (body.get("allowed_mentions") or {}).get("users", [])},  # for tests
        "text": "\n".join(
            filter(None, [body.get("content"), *(each["description"] for each in body.get("embeds") or [])])
        ),
    }


def interaction(id_, channel_id, user_id, **particulars):
    member = {"user": user(user_id), "roles": [], "joined_at": _TIME, "flags": 0, "permissions": "0"}
    return {
        **{"id": str(id_), "token": str(id_), "application_id": str(APPLICATION), "version": 1},
        **{"guild_id": str(GUILD), "channel": channel(channel_id), "member": member, "attachment_size_limit": 10 << 20},
        "app_permissions": str(ALL_IT_ASKS_FOR),
        "authorizing_integration_owners": {"0": str(GUILD)},
        **particulars,
    }


def command(words, options):
    """An option that is a dict is an attachment."""
    name, *subcommand = words.split()
    attached = {value["id"]: value for value in options.values() if isinstance(value, dict)}
    given = [
        {"name": key, "type": _OPTION_TYPES[type(value)], "value": value["id"] if isinstance(value, dict) else value}
        for key, value in options.items()
    ]
    if subcommand:
        given = [{"name": subcommand[0], "type": 1, "options": given}]
    return {"id": "1", "name": name, "type": 1, "options": given, "resolved": {"attachments": attached}}
