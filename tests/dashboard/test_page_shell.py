"""What every page sends along: its saved command, its widgets' values and its links."""

import io
import shlex
from urllib.parse import parse_qs

import pandas as pd
import pytest

from tests.helpers import page_parts
from tests.helpers.page_parts import address, figures, link
from tests.helpers.pages import open_page
from war_engine.cli import main
from war_engine.dashboard.shell import address as address_bar
from war_engine.dashboard.shell import binding
from war_engine.dashboard.shell.navigation import PAGE_NAMES

SMALL = "ranks=4&games=100&seed=4"
OWN_KEYS = {
    "compare": "&deals=100&strategies=HL,random",
    "search": "&length=2&budget=20000",
    "vary": "&each=100&x_values=2,3",
}


def saved(app, part):
    return [each.text for each in page_parts.saved(app, part).children]


@pytest.mark.parametrize("name", PAGE_NAMES)
def test_every_page_saves_its_settings_and_a_command_that_runs(name):
    app = open_page(name, SMALL + OWN_KEYS.get(name, ""))
    assert name == "published" or "4 ranks" in " ".join(saved(app, "settings"))
    if name == "play":  # No command plays a visitor's choices.
        assert saved(app, "command") == []
        return
    war, *words = shlex.split(saved(app, "command")[0])
    assert (war, main(words)) == ("war", 0)


def test_builds_command_gives_builds_figure(capsys):
    app = open_page("build", f"{SMALL}&recipe=war: HL; low_first&rank=true")
    main([*shlex.split(saved(app, "command")[0])[1:], "--csv"])
    table = pd.read_csv(io.StringIO(capsys.readouterr().out), index_col="strategy")
    ladder = pd.read_csv(io.StringIO(figures(app)[0]["layout"]["meta"]["csv"]), index_col=0)
    assert ladder.loc["Your recipe"].iloc[0] == pytest.approx(
        table.win_rate.drop("high_first").item()
    )


def test_a_value_is_sent_again_until_the_browser_has_drawn_its_control(monkeypatch):
    monkeypatch.setattr(binding, "_LONGEST_QUEUE_SECONDS", 0)  # when it would be sent anyway
    app, sent = open_page("classroom", f"{SMALL}&preset=two_down"), address_bar._widget_states
    with monkeypatch.context() as loading:
        loading.setattr(
            address_bar, "_widget_states", lambda: [it for it in sent() if "preset" not in it.id]
        )
        assert app.run().selectbox(key="widget_preset").proto.set_value
    assert not app.run().selectbox(key="widget_preset").proto.set_value


def test_a_link_that_was_drawn_before_an_edit_takes_the_edit_along():
    app = open_page("overview", SMALL)
    name, drawn = link(app, "Watch one of these games")
    app.slider(key="widget_face_down").set_value(1).run()
    app.query_params.clear()
    app.query_params.update(parse_qs(drawn))
    app.switch_page(f"pages/{name}.py").run()
    assert address(app)["face_down"] == "1"
