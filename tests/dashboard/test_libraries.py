"""What we use of Streamlit and Numba that they do not promise. Run this before raising a pin."""

import re
from functools import cache, reduce
from importlib import import_module
from importlib.metadata import version

import pytest

from benchmarks.site import ROOT
from war_engine.dashboard.serving import front_door

IN_PYTHON = [
    "streamlit.net_util:get_external_ip",
    "streamlit.web.bootstrap:_print_url",
    "streamlit.runtime.scriptrunner:ScriptRunContext.is_history_navigation",
    "streamlit.runtime.state:SafeSessionState.get_widget_states",
    "streamlit.proto.WidgetStates_pb2:WidgetState.DESCRIPTOR.fields_by_name.json_trigger_value",
    "streamlit.proto.WidgetStates_pb2:WidgetState.DESCRIPTOR.fields_by_name.string_trigger_value",
    "numba.core.codegen:JITCodeLibrary._optimize_final_module",
    "numba.core.codegen:JITCodeLibrary._finalize_final_module",
    "numba.core.codegen:JITCPUCodegen.magic_tuple",
    "numba.core.compiler:CompileResult._rebuild",
    "numba.core.compiler:CompileResult._reduce",
]
OUR_SCRIPTS = "".join(
    path.read_text("utf-8")
    for path in (ROOT / "war_engine/dashboard").rglob("*")
    if path.suffix in (".js", ".css", ".py")
)
IN_THE_BROWSER = sorted(
    {
        *re.findall(r"""data-testid=["']?(st\w+)""", OUR_SCRIPTS),
        *(
            f"st{name}"
            for names in re.findall(r'streamlit\((".*?")\)', OUR_SCRIPTS)
            for name in re.findall(r"\w+", names)
        ),
        *("WEBSOCKET_CONNECTED", "SET_QUERY_PARAM", "data-test-script-state", "nsewdrag"),
    }
)


@cache
def their_words():
    texts = (path.read_text("utf-8") for path in front_door.BUNDLES.values())
    return {word for text in texts for word in re.findall(r"[\w-]{6,40}", text)}


def part(whole, name):
    return whole[name] if hasattr(whole, "keys") else getattr(whole, name)


def is_there(thing):
    module, _, path = thing.partition(":")
    try:
        reduce(part, path.split("."), import_module(module))
    except (ImportError, AttributeError, KeyError):
        return False
    return True


def test_every_private_thing_that_we_rely_on_is_still_there():
    shell = (front_door.STATIC / "index.html").read_text("utf-8")
    gone = [thing for thing in IN_PYTHON if not is_there(thing)]
    gone += [word for word in IN_THE_BROWSER if word not in their_words()]
    gone += [front_door.TITLE] * (front_door.TITLE not in shell)
    gone += ["the bundle PlotlyChart"] * (not front_door.PLOTLY)
    assert gone == []


@pytest.mark.parametrize("library", ["streamlit", "plotly", "numba"])
def test_it_is_pinned_to_the_minor_version_under_test(library):
    major, minor = map(int, version(library).split(".")[:2])
    pin = f"{library}>={major}.{minor},<{major}.{minor + 1}"
    assert pin in (ROOT / "requirements.txt").read_text().split()
