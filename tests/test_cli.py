import os
import subprocess
import sys
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

import pytest

import start
from lessons import cli
from tests.helpers import every_notebook, read, tagged
from tools.browser import wait_for_server

FIRST = every_notebook[0].name


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_open_copies_the_lessons_and_keeps_a_learners_work(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    mine = tmp_path / "my-lessons" / FIRST
    mine.parent.mkdir()
    mine.write_text("my work")
    cli.main(["open", "--copy-only"])
    assert mine.read_text() == "my work"
    assert len(contents(tmp_path)) == 13
    assert f"Copied 12 of 13 lessons into my-lessons.\nKept your {FIRST}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "folder", "options"),
    [
        ("--port 9000", "my-lessons", "--port 9000"),
        ("--no-browser mine --port=9000", "mine", "--no-browser --port=9000"),
        ("mine --ServerApp.ip 127.0.0.1", "mine", "--ServerApp.ip 127.0.0.1"),
        ("--allow-root mine", "mine", "--allow-root"),
    ],
)
def test_other_options_go_to_jupyterlab(typed, folder, options):
    assert cli._folder_and_options(typed.split()) == (Path(folder), options.split())


def test_open_starts_on_the_first_lesson_with_authentication_on(tmp_path):
    command = [
        sys.executable,
        "-m",
        "lessons.cli",
        "open",
        str(tmp_path / "课程 1"),
        "--no-browser",
    ]
    private = {
        f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "RUNTIME", "DATA")
    }
    log = tmp_path / "log"
    with log.open("w") as file:
        command += ["--allow-root", "--ip", "127.0.0.1"]
        server = subprocess.Popen(command, env=os.environ | private, stdout=file, stderr=file)
    try:
        url, token = wait_for_server(tmp_path / "RUNTIME", log)
        assert FIRST in urllib.request.urlopen(url).url
        api = f"{url}api/contents/{FIRST}"
        assert urllib.request.urlopen(f"{api}?token={token}").status == 200
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(api)
    finally:
        server.terminate()
        server.wait(30)


def test_worksheets_and_keys_go_in_separate_folders(tmp_path):
    cli.main(["worksheet", "--count", "30", "--seed", "7", "--out", str(tmp_path)])
    sheets, keys = contents(tmp_path / "sheets"), contents(tmp_path / "keys")
    assert len(set(sheets.values())) == len(set(keys.values())) == 30
    assert not any(b"http" in page or b"<script" in page for page in contents(tmp_path).values())


@pytest.mark.parametrize("command", ["worksheet --count 2", "export --to handout"])
def test_nothing_is_overwritten_without_force(command, tmp_path):
    words = [*command.split(), "--out", str(tmp_path)]
    cli.main(words)
    whole = contents(tmp_path)
    edited, deleted, *_ = whole
    edited.write_text("my notes")
    deleted.unlink()
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match=r"nothing was written.*--force"):
        cli.main(words)
    assert contents(tmp_path) == before
    cli.main([*words, "--force"])
    assert contents(tmp_path) == whole


def test_handouts_lose_the_solutions_and_nothing_else(tmp_path):
    cli.main(["export", "--to", "handout", "--out", str(tmp_path)])
    for path in every_notebook:
        original, handout = read(path), read(tmp_path / path.name)
        assert handout.cells == [c for c in original.cells if c not in tagged(original, "solution")]
        assert "Worked solution" not in str(handout)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("worksheet --count 0 --out out", "from 1 to 1000"),
        ("worksheet --seed -1 --out out", "whole number"),
        ("export --to html --from nowhere --out out", "no notebooks"),
        ("open one two", "one folder"),
    ],
)
def test_bad_commands_get_a_message_and_write_nothing(typed, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=message):
        cli.main(typed.split())
    assert not list(tmp_path.iterdir())


def test_start_installs_again_only_when_the_requirements_change(tmp_path, monkeypatch):
    installs = []
    for name in ["requirements.txt", "pyproject.toml", "python"]:
        (tmp_path / name).write_text("one")
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "STAMP", tmp_path / "stamp")
    monkeypatch.setattr(start, "PYTHON", str(tmp_path / "python"))
    monkeypatch.setattr(start.venv, "create", lambda *_, **__: installs.append("venv"))
    monkeypatch.setattr(start, "pip_install", lambda *_: installs.append("pip"))
    start.set_up()
    start.set_up()
    (tmp_path / "requirements.txt").write_text("two")
    start.set_up()
    assert installs == ["venv", "pip", "pip"]


def test_a_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=start.ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    use = (
        "from lessons import bundled, cli, labs; labs.describe_a_melon('zh'); print(bundled.DATA);"
        "cli.main(['open', '--copy-only']); cli.main(['worksheet', '--count=1', '--out=sheets'])"
    )
    said = subprocess.check_output([sys.executable, "-c", use], cwd=tmp_path, text=True)
    assert said.startswith(str(tmp_path.resolve() / "lessons" / "data"))
    assert "Copied 13 of 13" in said
