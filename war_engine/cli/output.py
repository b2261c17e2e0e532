"""Printing JSON, and writing files safely."""

import json
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def _is_pipe_or_device(path: Path) -> bool:
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:  # Not `exists`, which would also hide a loop of links.
        return False


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write beside the file and swap at the end, so a failed run leaves the old one whole."""
    try:
        if _is_pipe_or_device(path):  # It cannot be swapped.
            with path.open("w", encoding="utf-8", newline="") as file:
                yield file
            return
        target = path.resolve()
        partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
        try:
            with partial.open("x", encoding="utf-8", newline="") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror or error}") from None
