/* Keeps what a page shows in step with its address, through likes, Back and Forward.

The basket lives in the address, so an earlier page's address lacks later likes. The tab therefore
keeps a numbered list of changes, and each page of its history the number of the last that it has.
*/
(() => {
  "use strict";
  const SIDES = ["like", "unlike"];
  const { most, section } = document.currentScript.dataset;
  const root = new URL("..", document.currentScript.src).pathname;
  const bar = document.querySelector(".basket-bar");
  const full = document.querySelector(".basket-full");
  const key = `paperkin basket ${root}`;

  function changes() {
    try {
      return JSON.parse(sessionStorage.getItem(key)) ?? [];
    } catch {
      return []; // The visitor has turned storage off.
    }
  }

  function current() {
    const asked = new URLSearchParams(location.search);
    return Object.fromEntries(SIDES.map((side) => [side, [...new Set(asked.getAll(side))].slice(0, most)]));
  }

  const hasRoom = (basket, { id, side }) => !side || basket[side].length < most || basket[side].includes(id);
  const changed = (basket, { id, side }) =>
    Object.fromEntries(
      SIDES.map((each) => [each, [...basket[each].filter((other) => other !== id), ...(each === side ? [id] : [])]]),
    );

  function carrying(address, basket) {
    const url = new URL(address, location.href);
    for (const side of SIDES) {
      url.searchParams.delete(side);
      for (const id of basket[side]) url.searchParams.append(side, id);
    }
    return url;
  }

  function changeBy(link, basket) {
    const { paper: id, side = "" } = link.dataset;
    return { id, side: basket[side]?.includes(id) ? "" : side };
  }

  function show(basket) {
    for (const link of document.querySelectorAll('a[href^="."]:not([href*=".bib?"], [href$=".json"])')) {
      const address = link.getAttribute("href");
      const url = carrying(address, link.dataset.paper ? changed(basket, changeBy(link, basket)) : basket);
      link.setAttribute("href", address.split(/[?#]/)[0] + url.search + url.hash);
    }
    for (const toggle of document.querySelectorAll(".toggle")) {
      const chosen = basket[toggle.dataset.side].includes(toggle.dataset.paper);
      toggle.classList.toggle("chosen", chosen);
      toggle.ariaCurrent = chosen || null;
      toggle.title = chosen ? bar.dataset.takeOut : "";
      toggle.firstElementChild.textContent = chosen ? "✓" : toggle.dataset.sign;
    }
    for (const form of searchForms()) {
      form.querySelectorAll('[name="like"], [name="unlike"]').forEach((field) => field.remove());
      for (const name of SIDES) {
        const field = (value) => Object.assign(document.createElement("input"), { type: "hidden", name, value });
        form.append(...basket[name].map(field));
      }
    }
    bar.querySelector("output").value = `+${basket.like.length} −${basket.unlike.length}`;
    bar.hidden = !basket.like.length && !basket.unlike.length;
    full.hidden = true;
  }

  const searchForms = () => document.querySelectorAll('form[role="search"]');

  function catchUp(...more) {
    const [all, before] = [changes(), current()];
    const missed = [...all.slice(history.state?.changes ?? all.length), ...more];
    const basket = missed.reduce((so, change) => (hasRoom(so, change) ? changed(so, change) : so), before);
    const differs = JSON.stringify(basket) !== JSON.stringify(before);
    try {
      if (more.length) sessionStorage.setItem(key, JSON.stringify([...all, ...more]));
    } catch {
      // Without storage, only this page and those that follow have the change.
    }
    const state = { ...history.state, changes: changes().length };
    history.replaceState(state, "", differs ? carrying(location.href, basket) : location.href);
    if (differs && section === "basket") location.reload();
    else if (differs) show(basket);
  }

  addEventListener("click", (event) => {
    const link = event.target.closest("a[data-paper]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const change = changeBy(link, current());
    if (hasRoom(current(), change)) catchUp(change);
    else bar.hidden = full.hidden = false;
  });

  catchUp();
  addEventListener("popstate", () => catchUp());
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    // The fields still hold what was typed for the next page, which Back has undone.
    searchForms().forEach((form) => form.reset());
    catchUp();
  });
})();
