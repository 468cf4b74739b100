"""Set up the course and open it: `python start.py`.

python start.py [DIR] [JupyterLab options]   open the lessons
python start.py worksheet|export ...         a teacher's commands (see --help on each)
python start.py test [pytest options]        run the tests, nbval included
python start.py refresh [NOTEBOOK ...]       run the course's notebooks and save their outputs
python start.py benchmark                    measure the speed of the labs and the tree
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))
STAMP = VENV / "installed-requirements"
OLDEST_PYTHON = (3, 11)
NBVAL = ["--nbval", "--nbval-current-env", "--nbval-cell-timeout=120"]


def pip_install(*arguments: str) -> None:
    if subprocess.call([PYTHON, "-m", "pip", "install", *arguments], cwd=ROOT):
        sys.exit("The install did not finish. Mend what pip reports above, then run this again.")


def set_up() -> None:
    """Make .venv and install into it, unless it already holds these requirements."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ["requirements.txt", "pyproject.toml"])
    # A .venv stops working when its folder moves, so the place counts too.
    wanted = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    if STAMP.exists() and STAMP.read_text() == wanted and Path(PYTHON).exists():
        return
    print("Installing the course into .venv. The first time takes a few minutes.", flush=True)
    if not (STAMP.exists() and Path(PYTHON).exists()):
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    pip_install("-r", "requirements.txt")
    STAMP.write_text(wanted)


def run(arguments: list[str], folder: Path | None = None) -> int:
    # With .venv first on the path, `!pip` in a notebook is the course's own pip.
    path = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", "")])
    child = subprocess.Popen([PYTHON, *arguments], cwd=folder, env={**os.environ, "PATH": path})
    # Ctrl-C reaches the child by itself; JupyterLab then asks before it shuts down.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    command, rest = (arguments[0] if arguments else "open"), arguments[1:]
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    set_up()
    if command == "test":
        return run(["-m", "pytest", *NBVAL, *rest], ROOT)
    if command == "refresh":
        return run(["-m", "tools.refresh", *rest])
    if command == "benchmark":
        pip_install("--quiet", "--editable", ".[benchmark]")
        return run(["-m", "benchmarks", *rest], ROOT)
    if command in ("open", "worksheet", "export"):
        return run(["-m", "lessons.cli", command, *rest])
    return run(["-m", "lessons.cli", "open", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
