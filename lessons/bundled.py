"""Where the course's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout keeps them beside it.
_HOME = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

DATA = _HOME / "data"
NOTEBOOKS = _HOME / "notebooks"


def notebooks() -> list[Path]:
    """The lessons, in course order."""
    return sorted(NOTEBOOKS.glob("[0-9][0-9]-*.ipynb"))
