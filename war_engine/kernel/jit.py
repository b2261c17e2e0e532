"""How the kernel is compiled."""

import gc
import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, Flags, compile_extra
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, signature
from numba.extending import lower_builtin

from war_engine.kernel.cache import VerifiedCache

Function = TypeVar("Function", bound=Callable[..., Any])

# The checked build tests every load and store against its array: see docs/architecture.md.
IS_CHECKED = os.environ.get("WAR_LAB_CHECKED_KERNEL") == "1"

NEEDS: set[str] = set()

# The kernel never allocates, so it can do without Numba's reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def entry(function: Function, needs: frozenset[str] | None = None) -> Function:
    """A function that Python calls. It lets go of the GIL and is cached on disk if possible."""
    dispatcher = _dispatcher(function, needs)
    dispatcher._cache = VerifiedCache(function.__name__ + "-checked" * IS_CHECKED)
    return cast(Function, dispatcher)


def partial_build(whole_entry: Any, needs: frozenset[str]) -> Any:
    """The same entry with only these optional parts. It plays the same games, sooner."""
    return _dispatcher(whole_entry.py_func, needs)


class _Build:
    """The entry being compiled. Numba compiles one at a time, under its own lock."""

    needs: frozenset[str] | None = None  # None for every part
    asked_about: frozenset[str] = frozenset()

    @classmethod
    def has(cls, needs: frozenset[str]) -> frozenset[str]:
        cls.asked_about |= needs
        return needs if cls.needs is None else needs & cls.needs


def _dispatcher(function: Any, needs: frozenset[str] | None) -> Any:
    class Pipeline(Compiler):
        def compile_extra(self, source: Any) -> Any:
            _Build.needs, was_collecting = needs, gc.isenabled()
            if needs is not None:  # Someone is waiting. For the whole build, memory matters more.
                gc.disable()
            try:
                return super().compile_extra(source)
            finally:
                if was_collecting:
                    gc.enable()

    options = _OPTIONS | {"pipeline_class": Pipeline, "boundscheck": IS_CHECKED}
    return numba.njit(nogil=True, **options)(function)


class _Part(JITCodeLibrary):
    """Code that is optimised and assembled only inside an entry.

    Numba would do both for every function, and again for each of its callers' callers.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _compile_part(function: Any, kinds: tuple[Any, ...], forceinline: bool) -> Any:
    flags, target = Flags(), cpu_target.target_context
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model, flags.forceinline = False, "numpy", forceinline
    flags.boundscheck = IS_CHECKED
    part = _Part(target.codegen(), function.__name__)
    return compile_extra(target.typing_context, target, function, kinds, None, flags, {}, part)


def _inner(function: Function, forceinline: bool, need: str = "", instead: Any = None) -> Function:
    # Builds share a part unless they differ in an optional part that it calls.
    versions: dict[tuple[Any, frozenset[str], frozenset[str]], Any] = {}

    def compile_for(kinds: tuple[Any, ...]) -> Any:
        for (its_kinds, asked_about, had), part in versions.items():
            if its_kinds == kinds and _Build.has(asked_about) == had:
                return part
        by_caller, _Build.asked_about = _Build.asked_about, frozenset()
        part = _compile_part(function, kinds, forceinline)
        versions[kinds, _Build.asked_about, _Build.has(_Build.asked_about)] = part
        _Build.asked_about |= by_caller
        return part

    def is_left_out() -> bool:
        return bool(need) and not _Build.has(frozenset([need]))

    class Typing(AbstractTemplate):
        key = function

        def generic(self, kinds: Any, keywords: Any) -> Any:
            # A constant argument is no reason to compile the function again.
            kinds = tuple(map(numba.types.unliteral, kinds))
            return (
                signature(numba.typeof(instead), *kinds)
                if is_left_out()
                else compile_for(kinds).signature
            )

    @lower_builtin(function, numba.types.VarArg(numba.types.Any))
    def call(context: Any, builder: Any, called: Any, arguments: Any) -> Any:
        if is_left_out():
            return context.get_constant_generic(builder, called.return_type, instead)
        part = compile_for(called.args)
        context.add_linking_libs([part.library])
        return context.call_internal(builder, part.fndesc, called, arguments)

    cast(Any, function)._numba_type_ = numba.types.Function(Typing)
    return function


def compiled(function: Function) -> Function:
    """A function that only the kernel calls."""
    return _inner(function, forceinline=False)


def inlined(function: Function) -> Function:
    """The same, for a function so hot that even the call would show."""
    return _inner(function, forceinline=True)


def only_for(need: str, instead: Any = None) -> Callable[[Function], Function]:
    """An optional part. In a build without this need, a call does nothing and gives `instead`.

    A need is a field of the setup that is then not zero, or "tracing", "positions" or "speed".
    """
    NEEDS.add(need)
    return lambda function: _inner(function, False, need, instead)
