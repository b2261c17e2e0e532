"""Running a page without a browser."""

import json
import os
import re
from functools import cache
from unittest.mock import patch
from urllib.parse import parse_qs

from streamlit.testing.v1 import AppTest

from benchmarks.site import ROOT
from war_engine.dashboard.shell.navigation import script
from war_engine.links.flat_settings import OPTIONS


def open_page(name, query):
    """As the first request to a fresh server. It follows a redirect, as a browser would."""
    app = AppTest.from_file(ROOT / "app.py", default_timeout=180)
    app.switch_page(script(name))
    app.query_params.update(parse_qs(query) if isinstance(query, str) else query)
    app.run()
    assert not app.exception
    for each in app.get("bidi_component"):
        if each.proto.component_name == "redirect":
            to = json.loads(each.proto.json)
            return open_page(to["page"], parse_qs(to["query"], keep_blank_values=True))
    assert app.title
    return app


@cache
def page_keys(name):
    """A page declares its keys before it plays anything, and this limit stops it there."""
    with patch.dict(os.environ, WAR_LAB_WORK_SECONDS="none"):
        return open_page(name, "").session_state["session"].keys


def answer(app):
    """The sentence of `page.answer`, or None if the page stopped short of one."""
    boxes = (each for each in app.main if getattr(each, "key", None) == "answer")
    return next((box.markdown[0].value for box in boxes), None)


def sentences(app):
    """What the page says, in its text and in its charts."""
    main = app.main
    for each in (*main.markdown, *main.caption, *main.info, *main.subheader):
        yield each.value.replace("\\", "")
    for chart in main.get("plotly_chart"):
        figure = json.loads(chart.proto.spec)
        yield from (figure["layout"]["meta"][key] for key in ("title", "source"))
        yield from (note["text"] for note in figure["layout"].get("annotations", ()))
        yield from (trace.get("name", "") for trace in figure["data"])


_NAMES = {*OPTIONS, *(str(value) for option in OPTIONS.values() for value in option.labels)}
# A value as code writes it.
RAW = re.compile(
    r"[:=] ?(true|false|none)\b(?! of)|\b(True|False|nan|inf)\b|\bNone\b(?! of)|"
    + "|".join(rf"\b{name}\b" for name in sorted(_NAMES) if "_" in name)
)
