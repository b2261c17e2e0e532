"""As hosts really serve it: the container's command, behind nginx, and by `streamlit run`."""

import gzip
import html
import json
import os
import re
import shutil
import subprocess
import sys
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from benchmarks.first_visit import MOST_MB, first_visit
from benchmarks.site import ROOT, free_port, listening, serve
from tests.helpers.browser import (
    SMALL,
    SMALL_LIMIT,
    arrive,
    by_menu,
    copied_link,
    one_step_to,
    press,
    query,
    settle,
    travel,
)
from war_engine.links.query import LONGEST_ADDRESS

BASE = "games/war"
NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off; client_body_temp_path .; proxy_temp_path .;
  fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{ listen 127.0.0.1:{port}; {location} }}
}}"""
fetch = build_opener(ProxyHandler({})).open


def tags(url, **headers):
    page = fetch(Request(url, headers=headers)).read().decode()
    found = dict(re.findall(r'<meta property="og:(\w+)" content="([^"<>]*)">', page))
    found["tab"] = re.search("<title>([^<>]*)</title>", page)[1]
    return {name: html.unescape(text) for name, text in found.items()}


@pytest.mark.slow
def test_a_first_visit_is_light(browser, server):
    assert 2 < first_visit(browser, server.url, is_slow=False)[0] <= MOST_MB


def test_a_link_is_named_for_its_question_and_settings(server):
    link = f"{server.url}/build?" + urlencode({"recipe": '"><i>&amp; = HL', "face_down": 1})
    said = tags(link, **{"X-Forwarded-Proto": "https"})
    assert said["title"].startswith('Can you build a better strategy? Recipe: "><i>&amp;')
    assert "1 card face down" in said["title"] and "Seed 1" in said["description"]
    assert said["image"] == server.url.replace("http", "https") + "/preview.png"
    assert fetch(server.url + "/preview.png").read(4) == b"\x89PNG"
    assert said["tab"].startswith(said["title"])
    for bad in "ranks=0&hands=x", "recipe=%ff;&strategies=,,&game=x", "a=b&p1=&" * 300:
        assert tags(f"{server.url}/watch?{bad}")["title"].startswith("What happens in one game?")


def test_streamlits_scripts_are_served_compressed(server):
    script = re.search(r'src="\./(static/js/[^"]+)"', fetch(server.url).read().decode())[1]
    asked = Request(f"{server.url}/{script}", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(fetch(asked).read()) == fetch(asked.full_url).read()


@pytest.mark.slow
def test_the_containers_command_serves_behind_nginx_as_the_manual_sets_it_up(visit, tmp_path):
    """Under a sub-path. As on Community Cloud, a new run starts before the last has stopped."""
    nginx = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
    if nginx is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no nginx")
    dockerfile, inner, outer = (ROOT / "Dockerfile").read_text(), free_port(), free_port()
    assert re.search(r"(?m)^USER \d+$", dockerfile)
    command = json.loads(re.search(r"(?m)^CMD (.*)", dockerfile)[1].replace("0.0.0.0", "127.0.0.1"))
    health = re.search(r'(?s)HEALTHCHECK.*?python -c "(.*?)"', dockerfile)[1].replace("\\\n", "")
    variables = SMALL_LIMIT | {"PORT": str(inner), "STREAMLIT_SERVER_BASE_URL_PATH": BASE}
    variables["STREAMLIT_RUNNER_FAST_RERUNS"] = "true"
    variables["PATH"] = f"{sys.prefix}/bin:{os.environ['PATH']}"
    location = re.search(r"(?s)```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text())[1]
    settings = NGINX.format(port=outer, location=location.replace("8501", str(inner)))
    (tmp_path / "nginx.conf").write_text(settings)
    proxy = [nginx, "-p", str(tmp_path), "-c", "nginx.conf", "-e", "stderr"]
    with listening(command, inner, variables), listening(proxy, outer) as front:
        subprocess.run([sys.executable, "-c", health], env=os.environ | variables, check=True)
        home = f"{front.url}/{BASE}"
        assert tags(f"{home}/deal")["image"] == f"{home}/preview.png"
        page = visit(f"{home}/length?{SMALL}&after=30")
        expect(page).to_have_title(tags(page.url)["tab"])
        with one_step_to(page, "watch"):
            page.locator(".js-plotly-plot .bars .point").nth(3).click(force=True)
        travel(page, -1)
        expect(page.get_by_text("After 30 rounds,")).to_be_visible()
        with one_step_to(page, "overview"):
            by_menu(page, "overview")
        assert re.fullmatch(rf"{home}/?\?{SMALL}", copied_link(page))
        with one_step_to(page, "deal"):
            page.get_by_role("link", name="More on aces").click()
        page.get_by_role("tab", name="Set hands").click()
        hands = {"name": "hands.txt", "mimeType": "text/plain", "buffer": b"A 2\nK 3"}
        page.locator("input[type=file]").set_input_files(hands)
        expect(page).to_have_url(re.compile("hands="))
        settle(page)
        by_menu(page, "watch")
        expect(page.locator(".count")).to_have_text(["2", "2"])
        assert copied_link(page).startswith(f"{home}/watch?")
        assert fetch(f"{home}/play?played=".ljust(LONGEST_ADDRESS, "x")).status == 200
        with pytest.raises(HTTPError, match="414"):
            fetch(f"{home}/play?played=".ljust(LONGEST_ADDRESS + 500, "x"))


@pytest.mark.slow
def test_streamlit_run_opens_a_deep_link_and_its_game_carries_on_after_a_restart(visit):
    port = free_port()
    flags = "--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"
    with listening([sys.executable, "-m", "streamlit", "run", "app.py", *flags], port) as plain:
        page = visit(f"{plain.url}/play?hands=9 K Q J|3 4 2 5")
        arrive(page, "play")
        expect(page).to_have_title(re.compile(r"Can you beat the computer\? .*4 and 4 cards"))
        page.get_by_label("Let me order the pots I win").press(" ")
        page.keyboard.press("s")
        expect(page).to_have_url(re.compile("played="))
        expect(page.locator(".count")).to_have_text(["5", "3"])
        settle(page)
        played = query(page)["played"]
    press(page, "Play a round")  # with no server to hear it
    with serve(port=port):
        expect(page.locator(".count")).to_have_text(["6", "2"])
        settle(page)
        assert query(page)["played"] != played
