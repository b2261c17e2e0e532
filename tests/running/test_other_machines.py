"""Windows, by imitation, and a server that ends while its child compiles."""

import os
import runpy
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from benchmarks.site import ROOT
from war_engine.kernel import cache
from war_engine.running import allocator

SERVER = "from war_engine.running.bridge import warm_up; warm_up._use_every_entry()"


def test_the_allocator_loads_where_pythons_own_program_cannot_be_opened(monkeypatch, tmp_path):
    """As under the Microsoft Store's Python."""
    monkeypatch.delattr(os, "confstr", raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path))
    names = runpy.run_path(allocator.__file__)
    assert names["_GLIBC"] is None
    names["share_one_heap"]()


def test_the_cache_tries_an_unwritable_folder_once_and_moves_on(monkeypatch, tmp_path):
    """Windows calls such a folder writable, and so `tempfile` tries other names for ever."""
    locked, free, tries, really_open = tmp_path / "locked", tmp_path / "free", [], os.open

    def refusing_open(path, *arguments, **options):
        if not Path(path).is_relative_to(locked):
            return really_open(path, *arguments, **options)
        tries.append(path)
        assert len(tries) < 10, "it would hang"
        raise PermissionError

    windows = SimpleNamespace(**vars(os) | {"name": "nt", "open": refusing_open})
    monkeypatch.setattr("tempfile._os", windows)
    monkeypatch.setattr(os, "open", refusing_open)
    monkeypatch.setattr(cache, "_roots", lambda: [locked, free])
    folder = cache._folder()
    assert folder.parent == free
    assert list(folder.iterdir()) == []


@pytest.mark.slow
def test_the_compiling_child_ends_with_a_server_that_is_killed_outright(tmp_path):
    environment, children = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}, []
    command = [sys.executable, "-c", SERVER]
    with psutil.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE) as server:
        try:
            while server.poll() is None and not any("-m" in each.cmdline() for each in children):
                time.sleep(0.05)
                children = server.children()
            server.kill()
            server.communicate(timeout=30)  # Its output ends only when the child has gone too.
        finally:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
    assert children
    assert list(tmp_path.rglob("*.nbc")) == []
