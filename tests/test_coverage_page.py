"""The HTML report, in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


def functions(told, untold):
    documented = "".join(f'def told{n}():\n    """Say."""\n' for n in range(told))
    return documented + "".join(f"def untold{n}():\n    return {n}\n" for n in range(untold))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())


@pytest.fixture
def show(browser, repo, docgen):
    """Open the report, and afterwards prove that it raised nothing and loaded nothing."""
    pages, errors, requests = [], [], []

    def opened(*arguments, address="", **options):
        docgen("coverage", "--output", "report.html", *arguments)
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto((repo.path / "report.html").as_uri() + address)
        return page

    yield opened
    for page in pages:
        page.close()
    assert not errors
    assert all("report.html" in url for url in requests)


@pytest.fixture
def project(repo):
    repo.write("shop/cart.py", functions(10, 30))
    repo.write("shop/till.py", functions(19, 0) + "def refund(sum):\n    return -sum\n")
    repo.write("Box.java", "package a;\nclass Box {\n" + "  /** Opens. */ void a() {}\n" * 20 + "}")


def names(page):
    return page.locator(".row td:first-child")


def test_sorting_and_filtering(project, show):
    page = show()
    expect(page.locator("#total")).to_have_text("61.3%")
    expect(names(page)).to_have_text(["shop/cart.py", "shop/till.py", "Box.java"])
    page.get_by_role("button", name="Missing ↓").click()
    expect(names(page)).to_have_text(["Box.java", "shop/till.py", "shop/cart.py"])
    page.get_by_label("Only with gaps").check()
    expect(names(page)).to_have_text(["shop/till.py", "shop/cart.py"])
    page.keyboard.press("/")
    page.keyboard.type("REFUND")
    expect(names(page)).to_have_text(["shop/till.py"])
    expect(page.locator(".gap .at")).to_have_text("def refund(sum):")
    page.reload()
    expect(names(page)).to_have_text(["shop/till.py"])


def test_packages_and_languages(project, show):
    page = show()
    page.get_by_role("button", name="Packages").click()
    expect(page.locator(".row").first.locator("td")).to_have_text(["shop", "48.3%", "29", "31"])
    page.get_by_label("Language").select_option("java")
    names(page).click()
    expect(names(page)).to_have_text(["Box.java"])


def test_the_treemap_is_to_scale_and_leads_to_the_source(project, show):
    page = show()

    def area(title):
        box = page.locator(f'.tile[title^="{title}\\a"]').bounding_box()
        return box["width"] * box["height"]

    assert area("shop/") / area("Box.java") == pytest.approx(3, rel=0.01)
    page.locator('.tile[title^="shop/\\a"] b').click()
    expect(names(page)).to_have_count(2)
    assert area("shop/cart.py") / area("shop/till.py") == pytest.approx(2, rel=0.01)
    page.locator('.tile[title^="shop/cart.py"]').click()
    expect(page.locator(".gap")).to_have_count(30)
    expect(page.locator(".gap .at").first).to_have_attribute("data-line", "21")
    page.go_back()
    page.go_back()
    expect(names(page)).to_have_count(3)


def test_long_lists_come_a_page_at_a_time(repo, show):
    for number in range(170):
        repo.write(f"m{number}.py", f"def only{number}(): pass\n")
    repo.write("big.py", functions(0, 60))
    page = show(address="#open=m99.py")
    expect(page.locator(".gap .at")).to_have_text("def only99(): pass")
    expect(names(page)).to_have_count(100)
    page.locator("#more").click()
    expect(names(page)).to_have_count(171)
    page.get_by_text("big.py").click()
    page.get_by_role("button", name="10 left").click()
    expect(page.locator(".gap")).to_have_count(61)


def test_names_and_source_stay_text(repo, show):
    name, code = "<img src=x onerror=alert(1)> $figure's.py", 'return "</script><!--<script><b>é"'
    repo.write(f"<u>/{name}", f"def f():\n    {code}\n")
    repo.write("<s>.py", "def (:\n")
    repo.write("b/c.py", "def f(): pass\n")
    page = show()
    expect(names(page).first).to_have_text(f"<u>/{name}")
    expect(page.locator(".gap pre").first).to_contain_text(code)
    expect(page.locator(".problems code")).to_have_text("<s>.py")
    expect(page.locator("img, u, s, pre b")).to_have_count(0)
    expect(page.locator(".gap button").first).to_have_attribute(
        "title", "docgen annotate '<u>/<img src=x onerror=alert(1)> $figure'\\''s.py:1'"
    )


def test_remarks_on_existing_comments_show_their_source(repo, show):
    repo.write("a.py", 'def f(a):\n    """Do.\n\n    Args:\n        gone: Old.\n    """\n    a()\n')
    page = show("--completeness", "--wrong", "--count", "methods,modules")
    expect(page.locator(".gap small")).to_contain_text(["no docstring", "parameter a", "wrong"])
    expect(page.locator(".gap .at").last).to_have_text("gone: Old.")


def test_a_phone_needs_no_sideways_scrolling(project, repo, show):
    repo.write(f"{'long' * 30}.py", f"def {'long' * 60}(): pass\n")
    page = show(viewport={"width": 360, "height": 700}, color_scheme="dark")
    names(page).filter(has_text="long").click()
    expect(page.locator(".gap pre")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_summary_needs_no_script(project, show):
    expect(show(java_script_enabled=False).locator(".lead")).to_have_text("49 of 80 methods")


def test_nothing_to_count(repo, show):
    repo.write("a.py", "X = 1\n")
    page = show()
    expect(page.locator("#total")).to_have_text("n/a")
    expect(page.locator("#explorer")).to_be_hidden()
