"""A private JupyterLab on loopback, in Chromium: for the tests, the benchmark and screenshots."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

HOW_TO_GET_CHROMIUM = (
    "Chromium was not found. Install it (on Debian: apt-get install chromium), "
    "or set CHROMIUM to the path of Chrome or Chromium."
)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_NOTEBOOK = "jupyterapp.shell.currentWidget"


def find_chromium() -> str | None:
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    if not find_chromium():
        sys.exit(HOW_TO_GET_CHROMIUM)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)


@contextmanager
def jupyterlab(
    browser: Browser, folder: Path, dark: bool = False
) -> Iterator[Callable[[str], Page]]:
    """Serve `folder` with no notebook trusted and none ever saved; yield a way to open one."""
    settings = {
        "apputils-extension/themes": {"theme": f"JupyterLab {'Dark' if dark else 'Light'}"},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "docmanager-extension/plugin": {"autosave": False},
        "notebook-extension/tracker": {"windowingMode": "none"},
    }
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        for name, values in settings.items():
            file = home / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        environment = {
            **os.environ,
            **{
                f"JUPYTER_{kind.upper()}_DIR": str(home / kind)
                for kind in ("config", "data", "runtime")
            },
            "IPYTHONDIR": str(home / "ipython"),
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        }
        command = [sys.executable, "-m", "jupyterlab", str(folder), "--no-browser", "--allow-root"]
        command += [
            "--ip=127.0.0.1",
            "--expose-app-in-browser",
            "--LabApp.extension_manager=readonly",
        ]
        with (home / "log").open("w") as log:
            server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        try:
            url, token = wait_for_server(home / "runtime", home / "log")

            def open_notebook(name: str) -> Page:
                page = browser.new_page(viewport={"width": 1366, "height": 900})
                page.set_default_timeout(120_000)
                page.goto(f"{url}lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={token}")
                page.wait_for_selector(".jp-Notebook .jp-Cell")
                page.wait_for_function(
                    f"{_NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'"
                )
                return page

            yield open_notebook
        finally:
            server.terminate()
            server.wait(30)


def wait_for_server(runtime: Path, log: Path) -> tuple[str, str]:
    """The address and token of the server that uses this runtime folder, once it answers."""
    for _ in range(600):
        time.sleep(0.1)
        with suppress(StopIteration, OSError, ValueError):
            info = json.loads(next(runtime.glob("jpserver-*.json")).read_text())
            socket.create_connection(("127.0.0.1", info["port"])).close()
            return info["url"], info["token"]
    raise RuntimeError("JupyterLab did not start:\n" + log.read_text(errors="replace"))


def write_notebook(path: Path, sources: Iterable[str]) -> None:
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def run_all(page: Page) -> list[Locator]:
    """Run every cell, and return the labs once they are live."""
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
    page.wait_for_function(
        "document.querySelectorAll('.tl-view > svg').length"
        " >= document.querySelectorAll('.tl-still').length"
    )
    return page.locator(".tl-lab").all()


def close(page: Page) -> None:
    page.evaluate(f"{_NOTEBOOK}.sessionContext.shutdown()")
    page.close()
