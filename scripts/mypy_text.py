"""A mypy plugin that keeps `Text`, and whatever has `as_text`, out of `str()` and f-strings.

Python lets any object into those, and `Text` would only refuse as the line ran.
"""

from collections.abc import Callable

from mypy.plugin import FunctionContext, MethodContext, Plugin
from mypy.types import Instance, TupleType, Type, TypeVarType, UnionType, get_proper_type

MESSAGE = "This may hold a secret. Put it in a `Text`, or `resolve` it for a reader"


class TextPlugin(Plugin):
    def get_function_hook(self, fullname: str) -> Callable[[FunctionContext], Type] | None:
        return {"builtins.str": _refuse_text, "builtins.map": _refuse_map}.get(fullname)

    def get_method_hook(self, fullname: str) -> Callable[[MethodContext], Type] | None:
        return _refuse_text if fullname == "builtins.str.format" else None  # which is how mypy reads an f-string


def _refuse_text(call: FunctionContext | MethodContext) -> Type:
    for types, arguments in zip(call.arg_types, call.args, strict=True):
        for type_, argument in zip(types, arguments, strict=True):
            if _is_text(type_):
                call.api.fail(MESSAGE, argument)
    return call.default_return_type


def _refuse_map(call: FunctionContext) -> Type:
    if getattr(call.args[0][0], "fullname", "") == "builtins.str":
        things = get_proper_type(call.arg_types[1][0])
        if isinstance(things, Instance) and any(map(_is_text, things.args)):
            call.api.fail(MESSAGE, call.context)
    return call.default_return_type


def _is_text(type_: Type) -> bool:
    match get_proper_type(type_):
        case UnionType(items=items):
            return any(map(_is_text, items))
        case TypeVarType(upper_bound=bound) | TupleType(partial_fallback=bound):
            return _is_text(bound)
        case Instance(type=info):
            return info.get("as_text") is not None
    return False


def plugin(version: str) -> type[Plugin]:
    return TextPlugin
