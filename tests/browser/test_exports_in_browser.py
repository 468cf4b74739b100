"""The pages, slides and worksheets, opened from disk with the network off."""

import re

import pytest

from lessons import cli
from tests.helpers import every_notebook, read

pytestmark = pytest.mark.browser
each_notebook = pytest.mark.parametrize("path", every_notebook, ids=lambda path: path.stem[:2])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    for kind in ("html", "slides"):
        cli.main(["export", "--to", kind, "--out", str(folder)])
    return folder


@pytest.fixture
def page(browser):
    page, failed = browser.new_page(offline=True, viewport={"width": 1024, "height": 768}), []
    page.on("requestfailed", lambda request: failed.append(request.url))
    page.on("pageerror", lambda error: failed.append(error.message))
    yield page
    page.close()
    assert set(failed) <= {"about:blank"}  # MathJax's stand-in font, which is meant to fail


@each_notebook
def test_a_page_shows_its_formulas_pictures_and_links(path, site, page):
    page.goto((site / f"{path.stem}.html").as_uri())
    page.evaluate("new Promise(done => MathJax.Hub.Register.StartupHook('End', done))")
    markdown = "".join(c.source for c in read(path).cells if c.cell_type == "markdown")
    assert page.locator(".MathJax_Display").count() == markdown.count("$$") // 2
    assert page.locator(".MathJax_Error, .merror").count() == 0
    assert page.locator(".tl-still img").count() > 0
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert "Run the cell to bring" not in page.inner_text("body")
    assert all((site / link.get_attribute("href")).exists() for link in page.locator("a").all())


@each_notebook
def test_every_slide_fits_the_screen_and_stays_legible(path, site, page):
    page.goto((site / f"{path.stem}.slides.html").as_uri())
    page.wait_for_selector(".reveal.ready")
    measured = page.evaluate(
        """() => Reveal.getSlides().map((slide, i) => {
          Reveal.slide(i);
          const parts = [...slide.querySelectorAll("*")].filter(e => !e.closest(".MathJax"));
          const boxes = parts.map(e => e.getBoundingClientRect());
          return [Math.max(...boxes.map(b => b.bottom)), Math.max(...boxes.map(b => b.right)),
                  Number(slide.firstChild.style.zoom), slide.textContent.slice(0, 80)];
        })"""
    )
    assert len(measured) > 10
    assert [
        slide for slide in measured if slide[0] > 768 or slide[1] > 1024 or slide[2] < 0.6
    ] == []


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini"])
def test_a_worksheet_prints_on_one_page(criterion, tmp_path, page):
    cli.main(["worksheet", "--count=6", f"--criterion={criterion}", f"--out={tmp_path}"])
    for sheet in (tmp_path / "sheets").iterdir():
        page.goto(sheet.as_uri())
        assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1
