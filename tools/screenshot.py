"""Take the README's picture of the playground, in a real JupyterLab."""

import tempfile
from pathlib import Path

from tools import browser

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "playground.png"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, browser.chromium() as chromium:
        code = "from lessons import labs\n\nlabs.playground()"
        browser.write_notebook(Path(folder, "playground.ipynb"), [code])
        with browser.jupyterlab(chromium, Path(folder)) as open_notebook:
            [lab] = browser.run_all(open_notebook("playground.ipynb"))
            lab.locator("[data-click='node.0.1']").click()
            lab.get_by_text("The outlined box").wait_for()
            lab.screenshot(path=PICTURE)
