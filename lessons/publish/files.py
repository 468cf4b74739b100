"""Writing files without ever losing one that is already there."""

from pathlib import Path

from jinja2 import Environment, PackageLoader

Files = dict[str, bytes]
"""Path inside the output folder -> contents."""

TEMPLATES = Environment(loader=PackageLoader("lessons.publish"), autoescape=True)


def create(path: Path, content: bytes) -> bool:
    """Write a new file, and say whether it was new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True


def write_all(files: Files, folder: Path, force: bool) -> None:
    """Write every file or, if that would replace different contents without `force`, none."""
    planned = {folder / name: content for name, content in files.items()}
    clashes = [path for path, new in planned.items() if path.exists() and path.read_bytes() != new]
    if clashes and not force:
        others = f" (and {len(clashes) - 1} more)" if len(clashes) > 1 else ""
        raise FileExistsError(
            f"{clashes[0]} already exists{others}, so nothing was written. "
            "Choose another --out, or add --force to overwrite."
        )
    for path in clashes:
        path.unlink()
    for path, content in planned.items():
        create(path, content)
