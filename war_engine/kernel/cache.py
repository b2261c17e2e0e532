"""Where the machine code is kept between starts. Nothing here may ever stop a run."""

import getpass
import hashlib
import os
import pickle
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target

_HERE = Path(__file__).parent
# The kernel's codes are made from these.
_CODES = [
    _HERE.parent / name
    for name in (
        "game/rules.py",
        "game/counts.py",
        "game/outcomes.py",
        "strategies/orders.py",
        "strategies/clauses.py",
    )
]
_DIGEST_BYTES = hashlib.sha256().digest_size


def _roots() -> Iterator[Path]:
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


def _folder() -> Path | None:
    """Named for all of the kernel's source: Numba alone misses a change in a callee's file."""
    source = b"".join(path.read_bytes() for path in [*sorted(_HERE.rglob("*.py")), *_CODES])
    name = "kernel-" + hashlib.sha256(source + numba.__version__.encode()).hexdigest()[:16]
    for root in _roots():
        with suppress(OSError):
            (root / name).mkdir(parents=True, exist_ok=True)
            # Not with `tempfile`: on Windows it tries an unwritable folder for ever.
            (probe := root / name / secrets.token_hex(4)).touch()
            probe.unlink()
            return root / name
    return None


FOLDER = _folder()


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def _machine() -> str:
    """Code that was saved on another processor or Python is of no use here."""
    return _digest((cpu_target.target_context.codegen().magic_tuple(), sys.version_info[:2]))


class VerifiedCache(NullCache):
    """One file a function, led by its checksum. Numba's own cache would run a damaged file."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _path(self, signature: Any) -> Path | None:
        return FOLDER and FOLDER / f"{self._name}-{_machine()}-{_digest(signature)}.nbc"

    def load_overload(self, signature: Any, target: Any) -> Any:
        target.refresh()
        with suppress(OSError):
            if path := self._path(signature):
                data = path.read_bytes()
                checksum, code = data[:_DIGEST_BYTES], data[_DIGEST_BYTES:]
                if hashlib.sha256(code).digest() == checksum:
                    return CompileResult._rebuild(target, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if path := self._path(signature):
            code = serialize.dumps(compiled._reduce())
            partial = path.with_suffix("." + secrets.token_hex(4))
            with suppress(OSError):
                try:
                    partial.write_bytes(hashlib.sha256(code).digest() + code)
                    partial.replace(path)
                finally:
                    partial.unlink(missing_ok=True)

    @property
    def is_saved(self) -> bool:
        return FOLDER is not None and any(FOLDER.glob(f"{self._name}-{_machine()}-*.nbc"))
