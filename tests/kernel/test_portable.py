"""Processors without x86's byte shuffle get a portable one, which must give the same lanes."""

import os
import subprocess
import sys

import pytest

from benchmarks.site import ROOT

# Numba settles on a processor once, so each build needs a process of its own.
SHUFFLES = """
import numpy as np
from war_engine.kernel.intrinsics import load, permute, store
from war_engine.kernel.jit import entry

@entry
def shuffle(lanes, order, shuffled):
    store(shuffled, 0, permute(load(lanes, 0), load(order, 0)))

shuffle._cache.save_overload = lambda *_: None
rng, shuffled = np.random.default_rng(1), np.zeros(16, np.int8)
for _ in range(1000):
    lanes, order = rng.integers(-128, 128, 16, np.int8), rng.integers(0, 16, 16, np.int8)
    shuffle(lanes, order, shuffled)
    assert list(shuffled) == list(lanes[order]), (lanes, order, shuffled)
print("x86" if "ssse3.pshuf" in shuffle.inspect_llvm(shuffle.signatures[0]) else "portable")
"""


@pytest.mark.parametrize(
    ("processor", "builds"),
    [
        ({"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}, ["portable"]),
        ({}, ["x86", "portable"]),
    ],
    ids=["generic", "host"],
)
@pytest.mark.slow
def test_the_byte_shuffle_picks_the_lanes_it_is_asked_for(processor, builds):
    command, environment = [sys.executable, "-c", SHUFFLES], os.environ | processor
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.strip() in builds
