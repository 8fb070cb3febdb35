/* Suggestions under the search box, as an ARIA combobox. */
"use strict";
const box = document.getElementById("q");
const list = document.getElementById("suggestions");
let active = -1;
let timer;

box.setAttribute("role", "combobox");
box.setAttribute("aria-autocomplete", "list");
box.setAttribute("aria-controls", list.id);
show([]);

function show(suggestions) {
  list.replaceChildren(...suggestions.map(option));
  list.hidden = !suggestions.length;
  box.setAttribute("aria-expanded", !list.hidden);
  activate(-1);
}

function option(suggestion, place) {
  const item = document.createElement("li");
  const [text, kind] = [document.createElement("span"), document.createElement("small")];
  text.textContent = suggestion.text;
  kind.textContent = list.dataset[suggestion.kind];
  item.append(text, kind);
  item.id = `suggestion-${place}`;
  item.setAttribute("role", "option");
  item.addEventListener("click", () => {
    const isAuthor = suggestion.kind === "author";
    box.value = isAuthor ? "" : suggestion.text;
    if (isAuthor) box.form.elements.author.value = suggestion.text;
    box.form.requestSubmit();
  });
  return item;
}

function activate(place) {
  active = place;
  [...list.children].forEach((item, i) => item.setAttribute("aria-selected", i === place));
  box.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
}

async function suggest() {
  const typed = box.value;
  if (typed.trim().length < 2 || typed.length > 100) return show([]);
  const answer = await fetch(`${list.dataset.source}?${new URLSearchParams({ q: typed })}`);
  const { suggestions = [] } = await answer.json();
  if (typed === box.value && document.activeElement === box) show(suggestions);
}

box.addEventListener("input", () => {
  clearTimeout(timer);
  activate(-1);
  timer = setTimeout(() => suggest().catch(() => show([])), 120);
});
box.addEventListener("blur", () => show([]));
// The box must keep the focus until the click lands.
list.addEventListener("mousedown", (event) => event.preventDefault());
box.addEventListener("keydown", (event) => {
  if (list.hidden) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  // The box itself is one stop of the cycle.
  const stops = list.children.length + 1;
  if (step) activate(((active + 1 + step + stops) % stops) - 1);
  else if (event.key === "Escape") show([]);
  else if (event.key === "Enter" && active >= 0) list.children[active].click();
  else return;
  event.preventDefault();
});
