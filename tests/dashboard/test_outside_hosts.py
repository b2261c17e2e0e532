"""However it is started, the server asks no outside host for its own address."""

import sys

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.site import free_port, listening

# The server believes that it listens everywhere, as on a host, but it is kept to 127.0.0.1.
WITH_STUBS = """
import runpy, sys
from unittest.mock import patch

notes, module = open(sys.argv.pop(1), "w", buffering=1), sys.argv.pop(1)
for name, stub in {
    "streamlit.net_util._make_blocking_http_get": lambda url, **_: print(url, file=notes),
    "streamlit.net_util.get_internal_ip": lambda: None,
    "streamlit.web.server.starlette.starlette_server._get_server_address": lambda: "127.0.0.1",
    "streamlit.cli_util.print_to_cli": lambda text, **_: print(text, file=notes),
    "war_engine.cli.dashboard.warm_up": lambda **_: None,
}.items():
    patch(name, stub).start()
runpy.run_module(module, run_name="__main__")
"""


@pytest.mark.parametrize(
    "command",
    [
        pytest.param(
            "streamlit run app.py --server.headless true --server.port", marks=pytest.mark.slow
        ),
        "war_engine dashboard --no-browser --port",
    ],
)
def test_neither_the_welcome_nor_a_first_request_from_another_origin_asks(command, tmp_path):
    port, notes = free_port(), tmp_path / "notes"
    with (
        listening([sys.executable, "-c", WITH_STUBS, notes, *command.split(), str(port)], port),
        pytest.raises(InvalidStatus, match="403"),
    ):
        connect(f"ws://127.0.0.1:{port}/_stcore/stream", origin="http://other.invalid", proxy=None)
    addresses = [word for word in notes.read_text().split() if word.startswith("http")]
    assert addresses in ([f"http://localhost:{port}"], [f"http://127.0.0.1:{port}"])
