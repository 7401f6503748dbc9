"""What the games' own rolls share. They use the caller's sheet where there is one, and else change no table."""

from bot.session import naming
from bot.session.context import Context
from rules.chance import Cup, read_faces


async def has_sheet(context: Context | None, who: str | None) -> bool:
    return context is not None and bool(
        who or (context.is_gm and context.state.combatants) or await naming.usual(context)
    )


def put_in(context: Context | None, cup: Cup, rolled: str | None) -> None:
    if rolled:
        cup.put_in(None, context.hand_rolled(rolled) if context else read_faces(rolled))
