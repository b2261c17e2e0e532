"""Reading and using a page that `open_page` has run."""

import io
import json
import re
from contextlib import contextmanager
from unittest.mock import patch

import pandas as pd
from bs4 import BeautifulSoup

from tests.helpers.pages import open_page


def as_read(markdown):
    return re.sub(r"\\(.)", r"\1", markdown).replace("\u2060", "")


def said(app):
    main = app.main
    shown = *main.markdown, *main.caption, *main.info, *main.success, *main.warning, *main.error
    return as_read(" ".join(each.value for each in shown))


def address(app):
    return {key: text for key, (text,) in app.session_state["session"].written.items()}


def figures(app):
    return [json.loads(each.proto.spec) for each in app.get("plotly_chart")]


def labelled(widgets, label):
    return next(each for each in widgets if label in each.label)


def press(app, label):
    labelled(app.button, label).click().run()
    assert not app.exception


def click_chart(app, name, trace, point):
    """As chart_clicks.js reports it."""
    app.session_state["session"].presses[f"clicks-{name}"] = [trace, point]
    assert not app.run().exception


def link(app, label):
    """Its page and its query."""
    found = next(each.proto for each in app.get("page_link") if label in as_read(each.proto.label))
    return found.page or "overview", found.query_string


def follow(app, label):
    return open_page(*link(app, label))


@contextmanager
def downloads():
    """Each CSV file that a page offers in here, by its name."""
    files = {}

    def press_at_once(label, contents, name, **looks):
        text = contents() if callable(contents) else contents
        files[name] = pd.read_csv(io.BytesIO(text.encode()))

    with patch("streamlit.download_button", press_at_once):
        yield files


def saved(app, part):
    """That part of the saved file, as save_page.js puts it together."""
    sent = BeautifulSoup("".join(each.proto.body for each in app.get("html")), "html.parser")
    html = "".join(holder["data-html"] for holder in sent.select(f".saved-{part}"))
    return BeautifulSoup(html, "html.parser")
