"""Work and results as pickles, which a Python function may not allow."""

import io
import pickle
from concurrent.futures import Executor, ProcessPoolExecutor
from importlib import import_module
from typing import Any

from war_engine.game.options import quoted
from war_engine.strategies.strategy import Strategy


class _WithoutFunctions(pickle.Pickler):
    def __init__(self, value: object) -> None:
        self.file = io.BytesIO()
        self.left_out: dict[int, Strategy] = {}
        super().__init__(self.file)
        self.dump(value)

    def persistent_id(self, value: Any) -> int | None:
        if not isinstance(value, Strategy) or value.function is None:
            return None
        self.left_out[id(value.function)] = value
        return 1


def pickled_size(value: object) -> int:
    try:
        return _WithoutFunctions(value).file.tell()
    except RuntimeError as error:
        if "changed size" not in str(error):
            raise
        # Another thread filled in a cached property meanwhile.
        return pickled_size(value)


def check_can_travel(work: object, executor: Executor) -> None:
    """Executors tell of a function that will not pickle in many ways, and none names it."""
    if isinstance(executor, ProcessPoolExecutor):
        dumps, advice = pickle.dumps, "define it with def at the top of a module"
    elif type(executor).__module__.startswith("distributed"):
        dumps = import_module("cloudpickle").dumps
        advice = "keep locks, open files and the like out of the values that it uses"
    else:
        return
    for strategy in _WithoutFunctions(work).left_out.values():
        try:
            dumps(strategy.function)
        except Exception as error:
            raise ValueError(
                f"the function {quoted(strategy.label)} cannot be pickled for another process "
                f"({quoted(error, 200)}): {advice}, or play on this computer's threads"
            ) from None
