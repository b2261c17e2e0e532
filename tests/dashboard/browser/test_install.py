"""Installs into a clean environment, which needs a package index, so it runs only with CI set."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from benchmarks.site import ROOT, serve
from war_engine import simulate
from war_engine.dashboard.shell.navigation import PAGE_NAMES
from war_engine.kernel import cache

pytestmark = pytest.mark.skipif(not os.environ.get("CI"), reason="set CI=true to install a wheel")
COMPILE_ONE_FUNCTION = "from war_engine.kernel.jit import entry; entry(lambda: 1)()"


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def test_the_wheel_and_a_git_url_work_outside_the_checkout(visit, tmp_path):
    source = tmp_path / "source"
    run("git", "clone", "--quiet", ROOT, source)
    (source / ".streamlit/secrets.toml").write_text('password = "x"')
    assert run("git", "status", "--porcelain", cwd=source) == b""
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, source)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        assert not [name for name in wheel.namelist() if "secrets" in name]
    run(sys.executable, "-m", "venv", tmp_path / "env")
    pip, war = tmp_path / "env/bin/pip", tmp_path / "env/bin/war"
    run(pip, "install", "--no-compile", *tmp_path.glob("*.whl"))

    # Nobody, not even root, can make a folder inside a file: so neither place can be written to.
    (kernel,) = tmp_path.glob("env/lib/*/site-packages/war_engine/kernel")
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
    expected = simulate().to_dict()
    if saved.parent.name == cache.FOLDER.name:
        shutil.copytree(cache.FOLDER, saved.parent, dirs_exist_ok=True)

    def simulated():
        return json.loads(run(war, "simulate", "--json", cwd=tmp_path, env=os.environ | locked))

    assert simulated() == expected
    with serve(locked, [war], tmp_path) as server:
        for name in PAGE_NAMES[1:]:
            page = visit(f"{server.url}/{name}?games=1000")
            expect(page.get_by_test_id("stException")).to_have_count(0)
            page.close()
        page = visit(f"{server.url}/watch")
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(253, 252, 248)")
        expect(page.get_by_role("button", name="Next war")).to_be_visible()
        page.close()

    run(pip, "uninstall", "--yes", "war-lab")
    (kernel / "__pycache__").unlink(missing_ok=True)
    run(pip, "install", f"git+{ROOT.as_uri()}")
    assert simulated() == expected
    assert (kernel.parent / "site/.streamlit/config.toml").exists()
