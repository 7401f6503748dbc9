"""The least that discord.py accepts as Discord's JSON."""

APPLICATION, GUILD = 1 << 40, 2 << 40
EPHEMERAL = 64
_ATTACH_FILES = 1 << 15
_TIME = "2026-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


def user(id_):
    return {"id": str(id_), "username": f"user{id_}", "discriminator": "0", "avatar": None}


def application():
    named = {"id": str(APPLICATION), "name": "Endround", "description": "", "icon": None, "verify_key": ""}
    return named | {"bot_public": False, "bot_require_code_grant": False, "owner": user(1)}


def ready(gateway, shard):
    guilds = [{"id": str(GUILD), "unavailable": True}] if shard[0] == 0 else []
    session = {"session_id": "session", "resume_gateway_url": gateway, "shard": shard}
    return session | {"user": user(APPLICATION), "application": {"id": str(APPLICATION), "flags": 0}, "guilds": guilds}


def guild():
    return {"id": str(GUILD), "name": "Fake", "unavailable": False, "member_count": 1}


def message(id_, channel, body):
    return {
        **{"id": str(id_), "channel_id": str(channel), "type": 0, "author": user(APPLICATION)},
        **{"timestamp": _TIME, "edited_timestamp": None, "tts": False, "pinned": False, "mention_everyone": False},
        **{"mentions": [], "mention_roles": [], "attachments": [], "embeds": []},
        **{"content": body.get("content") or "", "components": body.get("components") or []},
        "flags": body.get("flags") or 0,
    }


def interaction(id_, channel, user_id, **particulars):
    place = {"id": str(channel), "type": 0, "name": "table", "position": 0, "permission_overwrites": []}
    member = {"user": user(user_id), "roles": [], "joined_at": _TIME, "flags": 0, "permissions": "0"}
    return {
        **{"id": str(id_), "token": str(id_), "application_id": str(APPLICATION), "version": 1},
        **{"guild_id": str(GUILD), "channel": place, "member": member, "attachment_size_limit": 10 << 20},
        "app_permissions": str(_ATTACH_FILES),
        **particulars,
    }


def command(words, options):
    name, *subcommand = words.split()
    given = [{"name": key, "type": _OPTION_TYPES[type(value)], "value": value} for key, value in options.items()]
    if subcommand:
        given = [{"name": subcommand[0], "type": 1, "options": given}]
    return {"id": "1", "name": name, "type": 1, "options": given}
