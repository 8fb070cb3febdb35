"""What a visitor chose, through Back, Forward and reload, on a phone and by keyboard."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
BASKET = ".basket-bar output"
# Playwright turns off the cache from which a visitor's browser restores a page whole.
RESTORE = "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"


def link(page, name):
    return page.get_by_role("link", name=name, exact=True).first


def test_a_like_stays_in_place_and_outlasts_back_and_reload(open_page, site):
    page = open_page(f"{site}?q=sonnet", **PHONE)
    page.locator(".results h3 a").first.tap()
    like = link(page, "More like this")
    like.evaluate("(link) => link.scrollIntoView({ block: 'center' })")
    place = like.bounding_box()["y"]
    like.tap()
    expect(like).to_have_attribute("aria-current", "true")
    assert like.bounding_box()["y"] == pytest.approx(place, abs=2)

    for step in (page.go_back, page.reload):
        step()
        expect(page.locator(BASKET)).to_have_text("+1 −0")
        expect(like).to_have_attribute("aria-current", "true")
    link(page, "Less like this").tap()
    page.go_forward()
    expect(page.locator(BASKET)).to_have_text("+0 −1")
    like.tap()
    link(page, "Recommend").tap()
    page.locator(".remove").tap()
    expect(page.locator(".basket li")).to_have_count(0)
    page.go_back()
    expect(page.locator(BASKET)).to_be_hidden()


def test_back_undoes_a_filter_and_the_next_search_keeps_a_like(open_page, site):
    page = open_page(f"{site}?q=permafrost")
    page.get_by_text("Filters").click()
    page.get_by_label("Author").fill("Nobody")
    page.evaluate(RESTORE)
    expect(page.get_by_label("Author")).to_have_value("")
    page.get_by_label("Author").fill("Yolkin")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".results h3")).to_have_count(1)
    link(page, "More like this").click()
    page.go_back()
    page.locator("#q").fill("sonnet")
    page.keyboard.press("Enter")
    expect(page.locator(".results h3").first).to_contain_text("sonnet")
    expect(page.locator(BASKET)).to_have_text("+1 −0")


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_a_full_basket_says_so(open_page, site, scripts):
    full = urlencode({"id": "sleep-1", "like": range(100)}, doseq=True)
    page = open_page(f"{site}paper?{full}", java_script_enabled=scripts, **PHONE)
    link(page, "More like this").tap()
    expect(page.get_by_role("alert")).to_contain_text("the basket is full")
    expect(page.locator(BASKET)).to_have_text("+100 −0")
    expect(link(page, "More like this")).to_be_in_viewport()


def test_the_baskets_bar_never_covers_the_focus(open_page, site):
    page = open_page(f"{site}?q=sleep&like=verse-1", viewport=PHONE["viewport"])
    page.locator(".results a").first.focus()
    gap = """document.querySelector('.basket-bar').getBoundingClientRect().top
             - document.activeElement.getBoundingClientRect().bottom"""
    for _ in range(16):
        page.keyboard.press("Tab")
        assert page.evaluate(gap) >= 0


def test_a_tapped_topic_stays_lit_with_all_its_papers(open_page, site, archive):
    page = open_page(f"{site}map?colour=topic", **PHONE)
    page.locator(".legend").get_by_text("Permafrost").tap()
    for _ in range(2):
        expect(page.locator("#map .singled")).to_have_count(archive.topics.counts()["Permafrost"])
        expect(page.locator("#map")).to_be_in_viewport(ratio=0.9)
        page.reload()
    page.locator(".legend").get_by_text("Permafrost").tap()
    expect(page.locator("#map .faded")).to_have_count(0)


def test_a_dot_opens_by_keyboard_and_back_returns_to_it(open_page, site):
    page = open_page(f"{site}map", **LAPTOP)
    expect(page.locator("#map")).to_be_in_viewport(ratio=1)
    page.locator("#map").focus()
    titles = []
    for key in ["+", "Tab", "PageDown", "ArrowLeft", "ArrowRight"]:
        page.keyboard.press(key)
        titles.append(page.locator(".caption").text_content())
    assert len(set(titles[1:])) >= 3
    expect(page.locator(".caption")).to_be_in_viewport(ratio=1)
    view = page.evaluate("map.viewBox.baseVal.x")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(titles[-1])
    for step in (page.go_back, page.reload):
        step()
        expect(page.locator("#map")).to_have_attribute("viewBox", re.compile(r" 666\.6\d+ "))
        assert page.evaluate("map.viewBox.baseVal.x") == pytest.approx(view, abs=0.1)
        expect(page.locator("#map a:focus")).to_have_text(titles[-1])
