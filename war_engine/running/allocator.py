"""Keeps a long-lived process small, where the C library is glibc."""

import ctypes
import platform
import threading
import time
from functools import cache

_M_ARENA_MAX = -8
_TRIM_SECONDS = 1


@cache
def keep_small() -> None:
    """By default each thread has a heap of its own, and freed memory is seldom given back."""
    if platform.libc_ver()[0] != "glibc":
        return
    glibc = ctypes.CDLL(None)
    glibc.mallopt(_M_ARENA_MAX, 1)

    def give_back_free_memory() -> None:
        while True:
            time.sleep(_TRIM_SECONDS)
            glibc.malloc_trim(0)

    threading.Thread(target=give_back_free_memory, daemon=True).start()
