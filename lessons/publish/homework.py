"""A class set of worksheets, with the keys in a folder of their own."""

from lessons.practice.worksheets import worksheet
from lessons.publish.files import TEMPLATES, Files

MOST_SHEETS = 1000


def class_set(count: int, seed: int, criterion: str) -> Files:
    if not 1 <= count <= MOST_SHEETS:
        raise ValueError(f"--count must be from 1 to {MOST_SHEETS}, not {count}.")
    page, files = TEMPLATES.get_template("sheet.html"), {}
    for number in range(1, count + 1):
        sheet = worksheet(seed, criterion, number)
        for kind, html in {"sheet": sheet.sheet, "key": sheet.key}.items():
            name = f"{kind}s/{kind}-{number:0{max(2, len(str(count)))}}.html"
            files[name] = page.render(title=html.summary, body=html.body, kind=kind).encode()
    return files
