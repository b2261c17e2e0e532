"""How the kernel is compiled."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate
from numba.extending import lower_builtin

from war_engine.kernel.cache import VerifiedCache

Function = TypeVar("Function", bound=Callable[..., Any])

# The checked build tests every load and store against its array: see docs/architecture.md.
IS_CHECKED = os.environ.get("WAR_LAB_CHECKED_KERNEL") == "1"

# The kernel never allocates, so it can do without Numba's reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def entry(function: Function) -> Function:
    """A function that Python calls. It lets go of the GIL and is cached on disk if possible."""
    dispatcher: Any = numba.njit(nogil=True, boundscheck=IS_CHECKED, **_OPTIONS)(function)
    dispatcher._cache = VerifiedCache(function.__name__ + "-checked" * IS_CHECKED)
    return cast(Function, dispatcher)


class _Part(JITCodeLibrary):
    """Code that is optimised and assembled only inside an entry.

    Numba would do both for every function, and again for each of its callers' callers.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _inner(function: Function, forceinline: bool) -> Function:
    @cache
    def compile_for(kinds: tuple[Any, ...]) -> Any:
        flags, target = Flags(), cpu_target.target_context
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt, flags.error_model, flags.forceinline = False, "numpy", forceinline
        flags.boundscheck = IS_CHECKED
        part = _Part(target.codegen(), function.__name__)
        return compile_extra(target.typing_context, target, function, kinds, None, flags, {}, part)

    class Typing(AbstractTemplate):
        key = function

        def generic(self, kinds: Any, keywords: Any) -> Any:
            # A constant argument is no reason to compile the function again.
            return compile_for(tuple(map(numba.types.unliteral, kinds))).signature

    @lower_builtin(function, numba.types.VarArg(numba.types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        part = compile_for(signature.args)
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
