"""Running a page without a browser."""

import os
from functools import cache
from unittest.mock import patch
from urllib.parse import parse_qs

from streamlit.testing.v1 import AppTest

from benchmarks.site import ROOT
from war_engine.dashboard.shell.navigation import script


def open_page(name, query):
    """As the first request to a fresh server."""
    app = AppTest.from_file(ROOT / "app.py", default_timeout=180)
    app.switch_page(script(name))
    app.query_params.update(parse_qs(query) if isinstance(query, str) else query)
    app.run()
    assert not app.exception
    assert app.title
    return app


@cache
def page_keys(name):
    """A page declares its keys before it plays anything, and this limit stops it there."""
    with patch.dict(os.environ, WAR_LAB_WORK_SECONDS="none"):
        return open_page(name, "").session_state["session"].keys
