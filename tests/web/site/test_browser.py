"""A visitor's and a rater's journeys in Chromium."""

from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect
from sites import SHOWN, QuietFiles, start_study

TITLES = ".results h3 a"


def link(page, name):
    return page.get_by_role("link", name=name, exact=True).first


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_search_filter_follow_and_switch_language(open_page, site, archive, scripts):
    page = open_page(site, java_script_enabled=scripts)
    page.get_by_label("Words or an abstract").fill("methane from thawing permafrost")
    page.keyboard.press("Enter")
    expect(page.locator(TITLES).first).to_have_text(archive.get("permafrost-1").title)
    expect(page.locator(".pairs").first).to_contain_text("methane")

    page.get_by_text("Filters").click()
    page.get_by_label("Author").fill("Yolkin")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(TITLES)).to_have_text(["Permafrost thaw in the tundra"])

    page.locator(TITLES).click()
    link(page, "Русский").click()
    expect(page.locator("h1")).to_have_text("Таяние мерзлоты в тундре")
    link(page, "На других").click()
    expect(page.locator(".results .lang").first).to_have_text("en")

    recommended = page.locator(TITLES).first.inner_text()
    page.locator(TITLES).first.click()
    expect(page.locator("h1")).to_have_text(recommended)
    expect(page.get_by_role("heading", name="Похожие статьи")).to_be_visible()
    assert page.context.cookies() == []


def test_suggestions_by_keyboard(open_page, site):
    page = open_page(site)
    page.locator("#q").press_sequentially("rhyme and st")
    expect(page.get_by_role("listbox")).to_contain_text("Rhyme and stanza in the English sonnet")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(TITLES).first).to_have_text("Rhyme and stanza in the English sonnet")


def test_a_suggested_author_becomes_a_filter(open_page, site):
    page = open_page(site)
    page.locator("#q").fill("елк")
    page.get_by_role("listbox").get_by_text("Ёлкин").click()
    expect(page.locator(TITLES)).to_have_text(["Permafrost thaw in the tundra"])
    expect(page.get_by_label("Author")).to_have_value("Ёлкин А. А.")


def test_a_basket_is_kept_across_searches_and_exported(open_page, site, archive):
    page = open_page(f"{site}?q=sonnet", java_script_enabled=False)
    link(page, "More like this").click()
    page.locator("#q").fill("hospital plasmids")
    page.keyboard.press("Enter")
    expect(page.locator(TITLES).first).to_contain_text("Plasmids")
    link(page, "Less like this").click()
    link(page, "Recommend").click()
    hits = archive.similar("verse-3", unlike="antibiotics-1")
    expect(page.locator(TITLES)).to_have_text([archive.get(h.id).title_in("en") for h in hits])
    assert hits
    with page.expect_download() as download:
        link(page, "Basket as BibTeX").click()
    entries = download.value.path().read_text(encoding="utf-8")
    assert (entries.count("\n}\n"), "{verse-3," in entries) == (1, True)


def test_the_map_zooms_moves_and_opens_a_paper(open_page, site):
    page = open_page(f"{site}map")
    expect(page.locator("#map a")).to_have_count(SHOWN)
    assert page.evaluate("new Set([...map.children].map((dot) => dot.classList[0])).size") == 2
    link(page, "By topic").click()
    page.get_by_role("button", name="Zoom in").click()
    expect(page.locator("#map")).to_have_attribute("viewBox", "250 187.5 500 375")
    page.locator("#map").press("ArrowLeft")
    expect(page.locator("#map")).to_have_attribute("viewBox", "187.5 187.5 500 375")
    page.get_by_role("button", name="Zoom out").click()
    dot = page.locator("#map a").last
    dot.scroll_into_view_if_needed()
    title, box = dot.text_content(), dot.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("h1")).to_have_text(title)


def test_rate_by_keyboard_and_resume(open_page, site, archive):
    secret = start_study(archive, "keyboard", ["keys"], targets=3, top=5)[1]["keys"]

    def press(page, *keys):
        for key in keys:
            page.evaluate("document.getAnimations().forEach((each) => each.finish())")
            with page.expect_navigation():
                page.keyboard.press(key)

    page = open_page(f"{site}rate/{secret}")
    expect(page.get_by_text("The examples are for")).to_be_visible()
    with page.expect_navigation():
        link(page, "Start").click()
    press(page, "3", "0", "b", "1", "s")
    fourth = page.locator("article h2").all_inner_texts()
    page.close()

    page = open_page(f"{site}rate/{secret}")
    expect(page.get_by_text("Rated: 3 of")).to_be_visible()
    with page.expect_navigation():
        link(page, "Continue").click()
    expect(page.locator("article h2")).to_have_text(fourth)
    press(page, *"2222222")
    expect(page.locator("h1")).to_have_text("Your grades are saved")
    assert list(archive.studies.worksheet(secret).grades.values()) == [3, 1, None, *[2] * 7]


@pytest.mark.parametrize("device", ["keyboard", "mouse"])
def test_a_double_press_grades_one_pair_and_back_shows_it(open_page, site, archive, device):
    secret = start_study(archive, f"double {device}")[1]["script"]
    page = open_page(f"{site}rate/{secret}")
    link(page, "Start").click()
    button = page.get_by_role("button", name="Same topic")
    button.hover()
    first = page.locator("article h2").all_inner_texts()
    # The page's clock stands still, so the second press is quick however slow the machine.
    clock = page.context.new_cdp_session(page)
    clock.send("Animation.enable")
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0})

    def press():
        box = button.bounding_box()
        if device == "mouse":
            page.mouse.click(box["x"] + 20, box["y"] + 20)
        else:
            page.keyboard.press("3")

    with page.expect_navigation():
        press()
    press()
    page.reload()
    assert list(archive.studies.worksheet(secret).grades.values()) == [3]
    page.go_back()
    expect(page.locator("article h2")).to_have_text(first)
    expect(button).to_have_attribute("aria-current", "true")


def test_no_page_is_wider_than_a_phone(open_page, site, archive):
    secret = start_study(archive, "phone")[1]["script"]
    page = open_page(site, viewport={"width": 340, "height": 640}, locale="ru-RU")
    paths = ["?q=сон&lang=ru", "paper?id=sleep-1", "basket?like=sleep-1", "overview", "map"]
    for path in [*paths, f"rate/{secret}", f"rate/{secret}/pair"]:
        page.goto(site + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 340, path


def test_the_site_works_under_a_proxys_path_prefix(open_page, host, site, tmp_path):
    class Proxy(QuietFiles):
        def do_GET(self):  # noqa: N802
            with suppress(HTTPError):
                if self.path.startswith("/papers/"):
                    with urlopen(site + self.path.removeprefix("/papers/")) as answer:
                        self.send_response(200)
                        self.send_header("Content-Type", answer.headers["Content-Type"])
                        self.end_headers()
                        return self.wfile.write(answer.read())
            return self.send_error(404)

    proxy = host(tmp_path, Proxy)
    page = open_page(f"{proxy}papers/")
    page.locator("#q").fill("rhyme and st")
    page.get_by_role("listbox").get_by_role("option").click()
    link(page, "Rhyme and stanza in the English sonnet").click()
    link(page, "Overview").click()
    expect(page.locator("h1")).to_have_text("Overview")
    assert page.url == f"{proxy}papers/overview"
