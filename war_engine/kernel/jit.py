"""How the kernel is compiled, and where the machine code is kept between starts."""

import getpass
import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate
from numba.extending import lower_builtin

Function = TypeVar("Function", bound=Callable[..., Any])

_HERE = Path(__file__).parent
# The kernel never allocates, so it can do without Numba's reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _cache_roots() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield _HERE / "__pycache__"
    with suppress(RuntimeError):  # There may be no home folder.
        yield Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "war-lab"
    with suppress(OSError, KeyError):
        shared = Path(tempfile.gettempdir()) / f"war-lab-{getpass.getuser()}"
        shared.mkdir(mode=0o700, exist_ok=True)
        # The cache is code, so never load it from a folder that someone else made.
        if not hasattr(os, "getuid") or shared.lstat().st_uid == os.getuid():
            yield shared


def _cache_folder() -> Path | None:
    """Named for all of the kernel's source: Numba alone misses a change in a callee's file."""
    source = b"".join(path.read_bytes() for path in sorted(_HERE.glob("*.py")))
    name = "kernel-" + hashlib.sha256(source + numba.__version__.encode()).hexdigest()[:16]
    for root in _cache_roots():
        with suppress(OSError):
            (root / name).mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=root / name).close()
            return root / name
    return None


CACHE_FOLDER = _cache_folder()


def entry(function: Function) -> Function:
    """A function that Python calls. It lets go of the GIL and is cached on disk if possible."""
    config: Any = numba.config
    usual = config.CACHE_DIR
    config.CACHE_DIR = str(CACHE_FOLDER)  # Numba reads this once, as it wraps the function.
    try:
        wrap = numba.njit(nogil=True, cache=CACHE_FOLDER is not None, **_OPTIONS)
        return cast(Function, wrap(function))
    finally:
        config.CACHE_DIR = usual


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
