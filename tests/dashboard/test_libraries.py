"""What we use of Streamlit and Numba that they do not promise. Run this before raising a pin."""

import ast
import re
from functools import cache, reduce
from importlib import import_module
from importlib.metadata import version
from inspect import signature
from types import SimpleNamespace

import numba
import pytest
from numba.core.caching import NullCache
from streamlit.testing.v1 import AppTest
from streamlit.web import bootstrap

from benchmarks.site import ROOT
from war_engine.dashboard.web import middleware

# By module. A name with a dot is reached through the name before it.
IN_PYTHON = {
    "streamlit.config": "set_option",
    "streamlit.delta_generator": "DeltaGenerator",
    "streamlit.net_util": "get_external_ip",
    "streamlit.proto.WidgetStates_pb2": """
        WidgetState.DESCRIPTOR.fields_by_name.trigger_value
        WidgetState.DESCRIPTOR.fields_by_name.json_trigger_value
        WidgetState.DESCRIPTOR.fields_by_name.string_trigger_value""",
    "streamlit.runtime": "exists get_instance Runtime.is_active_session",
    "streamlit.runtime.scriptrunner": """
        get_script_run_ctx ScriptRunContext.is_history_navigation
        ScriptRunContext.__dataclass_fields__.session_id
        ScriptRunContext.__dataclass_fields__.session_state""",
    "streamlit.runtime.state": "SafeSessionState.get_widget_states",
    "streamlit.web.bootstrap": "_print_url",
    "numba.core.base": """
        BaseContext.add_linking_libs BaseContext.call_internal BaseContext.get_abi_sizeof
        BaseContext.get_constant_generic BaseContext.get_dummy_value BaseContext.make_array
        BaseContext.refresh""",
    "numba.core.caching": "NullCache.load_overload NullCache.save_overload",
    "numba.core.callconv": "CPUCallConv.return_user_exc",
    "numba.core.cgutils": "get_or_insert_function if_unlikely",
    "numba.core.codegen": """
        JITCodeLibrary._finalize_final_module JITCodeLibrary._finalized
        JITCodeLibrary._optimize_final_module JITCPUCodegen.magic_tuple""",
    "numba.core.compiler": """
        CompileResult._rebuild CompileResult._reduce Compiler.compile_extra compile_extra
        Flags.boundscheck Flags.error_model Flags.forceinline Flags.no_cfunc_wrapper
        Flags.no_compile Flags.no_cpython_wrapper Flags.nrt""",
    "numba.core.cpu": "CPUTargetOptions._nrt CPUTargetOptions.no_cfunc_wrapper",
    "numba.core.registry": "cpu_target.target_context.codegen",
    "numba.core.serialize": "dumps",
    "numba.core.typing.templates": "AbstractTemplate signature",
}
LISTED = [f"{module}:{name}" for module, names in IN_PYTHON.items() for name in names.split()]
ON_INSTANCES = {"_cache", "_numba_type_"}  # Each has a test of its own below.
PROMISED = "numba.extending", "numba.types"
PYTHONS_OWN = {"_asdict", "_exit", "_fields", "_replace"}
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
    texts = (path.read_text("utf-8") for path in middleware.BUNDLES.values())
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


@cache
def our_modules():
    paths = ROOT / "app.py", *ROOT.glob("pages/*.py"), *ROOT.glob("war_engine/**/*.py")
    return [[*ast.walk(ast.parse(path.read_text("utf-8")))] for path in paths]


def imported(nodes):
    """What a module takes from inside the two libraries, by the name that it has there."""
    found = {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            found |= {it.asname or it.name: f"{node.module}.{it.name}" for it in node.names}
        elif isinstance(node, ast.Import):
            found |= {it.asname or it.name: it.name for it in node.names}
    return {
        name: path
        for name, path in found.items()
        if path.startswith(("streamlit.", "numba.")) and not path.startswith(PROMISED)
    }


def test_everything_that_we_import_from_inside_them_is_listed():
    used = set()
    for nodes in our_modules():
        theirs = imported(nodes)
        used |= {*theirs.values()} | {
            f"{theirs[node.value.id]}.{node.attr}"
            for node in nodes
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in theirs
        }
    listed = [thing.replace(":", ".") + "." for thing in LISTED]
    assert "streamlit.web.bootstrap._print_url" in used
    assert {path for path in used if not any(it.startswith(f"{path}.") for it in listed)} == set()


def members(kind):
    """The names that a class defines, or uses on its instances."""
    for node in ast.walk(kind):
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in ("self", "cls"):
            yield node.attr


def test_every_private_name_that_no_class_of_ours_owns_is_listed():
    used, ours = set(), set()
    for nodes in our_modules():
        theirs = imported(nodes)
        used |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        for kind in (node for node in nodes if isinstance(node, ast.ClassDef)):
            extends_theirs = any(getattr(base, "id", "") in theirs for base in kind.bases)
            (used if extends_theirs else ours).update(members(kind))
    private = {name for name in used - ours if re.match("_[a-z]", name)} - PYTHONS_OWN
    listed = {name for thing in LISTED for name in re.findall(r"\b_[a-z]\w*", thing)}
    # `_nrt` is the key of an option, and `_path` is our cache's own.
    assert private ^ (listed | ON_INSTANCES) == {"_nrt", "_path"}


def test_numba_asks_a_dispatchers_cache_before_it_compiles():
    class Asked(NullCache):
        def load_overload(self, *_):
            raise LookupError

    dispatcher = numba.njit(lambda: 1)
    dispatcher._cache = Asked()
    with pytest.raises(LookupError):
        dispatcher()


def test_numba_takes_an_objects_own_word_for_its_type():
    assert numba.typeof(SimpleNamespace(_numba_type_=numba.int8)) == numba.int8


def test_a_widgets_id_ends_with_its_key_after_two_hyphens():
    app = AppTest.from_string(
        "import streamlit as st; st.checkbox('a', key='b-c')", default_timeout=180
    )
    assert app.run().checkbox[0].id.split("-", 2)[-1] == "b-c"


def test_the_welcome_is_printed_as_we_ask_for_it():
    signature(bootstrap._print_url).bind(is_running_hello=False)


def test_every_private_thing_that_we_rely_on_is_still_there():
    shell = (middleware.STATIC / "index.html").read_text("utf-8")
    gone = [thing for thing in LISTED if not is_there(thing)]
    gone += [word for word in IN_THE_BROWSER if word not in their_words()]
    gone += [middleware.TITLE] * (middleware.TITLE not in shell)
    gone += ["the bundle PlotlyChart"] * (not middleware.PLOTLY)
    assert gone == []


@pytest.mark.parametrize("library", ["streamlit", "plotly", "numba"])
def test_it_is_pinned_to_the_minor_version_under_test(library):
    major, minor = map(int, version(library).split(".")[:2])
    pin = f"{library}>={major}.{minor},<{major}.{minor + 1}"
    assert pin in (ROOT / "requirements.txt").read_text().split()
