"""How the kernel is compiled."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, Flags, compile_extra
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate
from numba.extending import lower_builtin

from war_engine.kernel.cache import VerifiedCache

Function = TypeVar("Function", bound=Callable[..., Any])

# The checked build tests every load and store against its array: see docs/architecture.md.
IS_CHECKED = os.environ.get("WAR_LAB_CHECKED_KERNEL") == "1"

# The kernel never allocates, so it can do without Numba's reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class NotInFirstBuildError(Exception):
    """These games need a part of the kernel that the first build leaves out."""


class _Building:
    """Numba compiles one entry at a time, under its own lock."""

    first = False


class _FirstBuild(Compiler):
    def compile_extra(self, function: Any) -> Any:
        _Building.first = True
        try:
            return super().compile_extra(function)
        finally:
            _Building.first = False


def entry(function: Function, is_first_build: bool = False) -> Function:
    """A function that Python calls. It lets go of the GIL and is cached on disk if possible.

    A first build leaves out all that is marked `later`, so it is ready in a fraction of the time.
    """
    options = _OPTIONS | {"pipeline_class": _FirstBuild if is_first_build else Compiler}
    dispatcher: Any = numba.njit(nogil=True, boundscheck=IS_CHECKED, **options)(function)
    dispatcher._cache = VerifiedCache(
        function.__name__ + "-first" * is_first_build + "-checked" * IS_CHECKED
    )
    return cast(Function, dispatcher)


class _Part(JITCodeLibrary):
    """Code that is optimised and assembled only inside an entry.

    Numba would do both for every function, and again for each of its callers' callers.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _inner(function: Function, forceinline: bool, stand_in: Any = None) -> Function:
    @cache
    def compile_for(kinds: tuple[Any, ...], is_first_build: bool) -> Any:
        source = stand_in if stand_in and is_first_build else function
        flags, target = Flags(), cpu_target.target_context
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt, flags.error_model, flags.forceinline = False, "numpy", forceinline
        flags.boundscheck = IS_CHECKED
        part = _Part(target.codegen(), function.__name__)
        return compile_extra(target.typing_context, target, source, kinds, None, flags, {}, part)

    class Typing(AbstractTemplate):
        key = function

        def generic(self, kinds: Any, keywords: Any) -> Any:
            # A constant argument is no reason to compile the function again.
            return compile_for(tuple(map(numba.types.unliteral, kinds)), _Building.first).signature

    @lower_builtin(function, numba.types.VarArg(numba.types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        part = compile_for(signature.args, _Building.first)
        context.add_linking_libs([part.library])
        return context.call_internal(builder, part.fndesc, signature, arguments)

    cast(Any, function)._numba_type_ = numba.types.Function(Typing)
    return function


def compiled(function: Function) -> Function:
    """A function that only the kernel calls."""
    return _inner(function, forceinline=False)


def inlined(function: Function) -> Function:
    """The same, for a function so hot that even the call would show."""
    return _inner(function, forceinline=True)


def later(function: Function) -> Function:
    """A function that few first pages need. A first build raises where it would call it."""
    result = 0 if function.__annotations__["return"] is int else None
    return _inner(function, False, _stand_in(function, result, raises=True))


def later_or(result: bool) -> Callable[[Function], Function]:
    """A short cut. A first build does without it, as if it had returned this."""
    return lambda function: _inner(function, False, _stand_in(function, result, raises=False))


def _stand_in(function: Function, result: Any, raises: bool) -> Any:
    def body() -> Any:
        if raises:
            raise NotInFirstBuildError
        return result

    compiled(body)
    by_arity: tuple[Any, ...] = (
        lambda a, b: body(),
        lambda a, b, c: body(),
        lambda a, b, c, d: body(),
        lambda a, b, c, d, e: body(),
    )
    return by_arity[function.__code__.co_argcount - 2]
