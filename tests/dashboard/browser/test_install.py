"""Installs into a clean environment. Only the tools that build the wheel come from an index."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distribution

import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from benchmarks.site import ROOT, serve
from tests.helpers.browser import SMALL, SMALL_LIMIT, jump, path
from war_engine import simulate
from war_engine.dashboard.shell.navigation import PAGE_NAMES
from war_engine.kernel import cache

pytestmark = pytest.mark.slow
OWN_KEYS = {"compare": "&deals=100", "search": "&length=2&budget=20000", "vary": "&each=100"}
COMPILE_ONE_FUNCTION = "from war_engine.kernel.jit import entry; entry(lambda: 1)()"


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def lend(requirements, packages, lent):
    """Link in our own copies of these, and of what they require. Nothing else can be imported."""
    for needed in requirements:
        if (found := distribution(needed.name)).name in lent:
            continue
        lent.add(found.name)
        for name in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
            if not (packages / name).exists():
                (packages / name).symlink_to(found.locate_file(name))
        further = map(Requirement, found.requires or ())
        wanted = [
            each for each in further if not each.marker or each.marker.evaluate({"extra": ""})
        ]
        lend(wanted, packages, lent)


def test_the_wheel_and_a_git_url_work_outside_the_checkout(visit, tmp_path):
    source = tmp_path / "source"
    run("git", "clone", "--quiet", ROOT, source)
    (source / ".streamlit/secrets.toml").write_text('password = "x"')
    assert run("git", "status", "--porcelain", cwd=source) == b""
    tools = tomllib.loads((source / "pyproject.toml").read_text())["build-system"]["requires"]
    pip = sys.executable, "-m", "pip", "--disable-pip-version-check"
    run(*pip, "install", "--no-compile", "--target", tmp_path / "tools", *tools)
    building = os.environ | {"PYTHONPATH": str(tmp_path / "tools")}
    run(
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "-t",
        "wheel",
        "-d",
        tmp_path,
        cwd=source,
        env=building,
    )
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        assert not [name for name in wheel.namelist() if "secrets" in name]
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    lend(map(Requirement, (source / "requirements.txt").read_text().split()), packages, set())
    war = tmp_path / "env/bin/war"

    def install(*what):
        into = "--python", tmp_path / "env/bin/python"
        run(*pip, *into, "install", "--no-index", "--no-compile", *what, cwd=tmp_path, env=building)

    install(*tmp_path.glob("*.whl"))

    # Nobody, not even root, can make a folder inside a file: so neither place can be written to.
    kernel = packages / "war_engine/kernel"
    run("rm", "-rf", kernel / "__pycache__")
    (kernel / "__pycache__").touch()
    (tmp_path / "home").touch()
    (tmp_path / "temp").mkdir()
    locked = {
        "HOME": str(tmp_path / "home"),
        "TMPDIR": str(tmp_path / "temp"),
        "XDG_CACHE_HOME": "",
        "NUMBA_CACHE_DIR": "",
        "PYTHONPATH": "",
    }
    run(
        tmp_path / "env/bin/python",
        "-c",
        COMPILE_ONE_FUNCTION,
        cwd=tmp_path,
        env=os.environ | locked,
    )
    (saved,) = tmp_path.glob("temp/war-lab-*/kernel-*/*.nbc")

    # The folder is named for the kernel's source, so the same name means the same machine code.
    expected = simulate(games=1000).to_dict()
    if saved.parent.name == cache.FOLDER.name:
        shutil.copytree(cache.FOLDER, saved.parent, dirs_exist_ok=True)

    def simulated():
        return json.loads(
            run(war, "simulate", "--games=1000", "--json", cwd=tmp_path, env=os.environ | locked)
        )

    assert simulated() == expected
    with serve(locked | SMALL_LIMIT, [war], tmp_path) as server:
        page = visit(f"{server.url}/watch?{SMALL}")
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(253, 252, 248)")
        expect(page.get_by_role("button", name="Next war")).to_be_visible()
        for name in PAGE_NAMES:
            jump(page, f"{path(name)}?{SMALL}{OWN_KEYS.get(name, '')}")
            expect(page.get_by_test_id("stException")).to_have_count(0)
        page.close()

    run("rm", "-r", kernel.parent, war, *packages.glob("war_lab-*"))
    install("--no-build-isolation", f"git+{ROOT.as_uri()}")
    run("rm", "-rf", kernel / "__pycache__")
    (kernel / "__pycache__").touch()  # so that it finds the compiled kernel where the wheel did
    assert simulated() == expected
    assert (kernel.parent / "site/.streamlit/config.toml").exists()
