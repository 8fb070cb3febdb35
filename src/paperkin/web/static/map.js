/* The map by wheel, drag, pinch, buttons and keys. Its state is kept in the address, for Back. */
"use strict";
const MOST_ZOOM = 32;
const DRAG_PIXELS = 5;
const map = document.getElementById("map");
const caption = document.querySelector(".map .caption");
const view = map.viewBox.baseVal;
const whole = { width: view.width, height: view.height };
const pointers = new Map();
let remembering;
let travelled = 0;
let firstTouch = false;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const onMap = (x, y) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM().inverse());

function move(right, down) {
  view.x = clamp(view.x + right, 0, whole.width - view.width);
  view.y = clamp(view.y + down, 0, whole.height - view.height);
  rememberSoon();
}

function zoom(factor, around = { x: view.x + view.width / 2, y: view.y + view.height / 2 }) {
  const shrink = clamp(view.width / factor, whole.width / MOST_ZOOM, whole.width) / view.width;
  view.width *= shrink;
  view.height *= shrink;
  move((around.x - view.x) * (1 - shrink), (around.y - view.y) * (1 - shrink));
  map.classList.toggle("close", view.width < whole.width * 0.6);
}

map.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-clamp(event.deltaY, -150, 150) / 300), onMap(event.clientX, event.clientY));
});

map.addEventListener("pointerdown", (event) => {
  pointers.set(event.pointerId, event);
  travelled = 0;
  // A finger cannot hover, so its first touch on a dot only names the paper.
  firstTouch = event.pointerType === "touch" && !event.target.closest(".named");
  name(event.target.closest("a"));
  caption.classList.toggle("touched", event.pointerType === "touch");
});

addEventListener("pointermove", (event) => {
  const before = pointers.get(event.pointerId);
  if (!before) return;
  const other = [...pointers.values()].find((pointer) => pointer !== before);
  const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  travelled += gap(event, before);
  if (other) zoom(gap(event, other) / gap(before, other) || 1, onMap(other.clientX, other.clientY));
  else {
    const [from, to] = [before, event].map((at) => onMap(at.clientX, at.clientY));
    move(from.x - to.x, from.y - to.y);
  }
  pointers.set(event.pointerId, event);
});

for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, (event) => pointers.delete(event.pointerId));
}

map.addEventListener("click", (event) => {
  const byKeyboard = !event.detail;
  if (!byKeyboard && (firstTouch || travelled > DRAG_PIXELS)) event.preventDefault();
});
map.addEventListener("dragstart", (event) => event.preventDefault());
map.addEventListener("pointerover", (event) => {
  if (event.pointerType !== "touch") name(event.target.closest("a"));
});

function name(dot) {
  map.querySelector(".named")?.classList.remove("named");
  caption.hidden = !dot;
  if (!dot) return;
  dot.classList.add("named");
  // The caption keeps to the edge that is away from the dot, and within the window.
  caption.classList.toggle("low", places.get(dot)[1] < view.y + view.height / 3);
  caption.textContent = dot.textContent;
  caption.href = dot.getAttribute("href");
}

const dots = [...map.children];
const places = new Map(
  dots.map((dot) => [dot, dot.lastElementChild.getAttribute("d").match(/[\d.]+/g).map(Number)]),
);
const lit = () => dots.filter((dot) => !dot.classList.contains("faded"));
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The lit dot nearest to a place; with a direction, the nearest that lies that way. */
function nearest([x, y], [right, down] = [0, 0]) {
  let best, least = Infinity;
  for (const dot of lit()) {
    const [dx, dy] = [places.get(dot)[0] - x, places.get(dot)[1] - y];
    const [ahead, aside] = [dx * right + dy * down, Math.abs(dx * down - dy * right)];
    const cost = right || down ? (ahead > 0 ? ahead + 2 * aside : Infinity) : Math.hypot(dx, dy);
    if (cost < least) [best, least] = [dot, cost];
  }
  return best;
}

map.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const place = places.get(event.target);
  const arrow = ARROWS[event.key];
  const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
  // These two pass every dot, even those that lie on one another.
  const turn = { PageDown: 1, PageUp: -1 }[event.key];
  const entering = event.key === "Tab" && !event.shiftKey && !place && lit().length;
  if (entering) nearest([view.x + view.width / 2, view.y + view.height / 2]).focus();
  else if (arrow && place) nearest(place, arrow)?.focus();
  else if (arrow) move(...arrow.map((sign) => (sign * view.width) / 8));
  else if (turn && place) lit().at((lit().indexOf(event.target) + turn) % lit().length).focus();
  else if (factor) zoom(factor, place && { x: place[0], y: place[1] });
  else return;
  event.preventDefault();
});

// On the document, since Chromium makes an SVG element that listens for focus a tab stop.
document.addEventListener("focusin", ({ target }) => {
  if (!places.has(target) || pointers.size || !target.matches(":focus-visible")) return;
  const [[x, y], margin] = [places.get(target), view.width / 10];
  move(
    x - clamp(x, view.x + margin, view.x + view.width - margin),
    y - clamp(y, view.y + margin, view.y + view.height - margin),
  );
  name(target);
});

document.querySelector(".zoom").hidden = false;
for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => zoom(Number(button.dataset.zoom)));
}

const chosen = () => document.querySelector(".legend li:has([aria-current])");

function single(entry) {
  const colour = entry?.querySelector(".swatch:not(.rest)");
  map.style.setProperty("--group", colour ? getComputedStyle(colour).backgroundColor : "inherit");
  for (const dot of dots) {
    const belongs = dot.dataset.groups.split(" ").includes(entry?.dataset.number);
    dot.classList.toggle("faded", Boolean(entry) && !belongs);
    dot.classList.toggle("singled", belongs);
  }
}

for (const entry of document.querySelectorAll(".legend li")) {
  const choice = entry.querySelector(".choice");
  entry.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && single(entry));
  entry.addEventListener("pointerleave", () => single(chosen()));
  choice.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const before = chosen();
    if (before) before.querySelector(".choice").ariaCurrent = null;
    if (before !== entry) choice.ariaCurrent = true;
    single(chosen());
    remember();
  });
}

function remember() {
  clearTimeout(remembering);
  const address = new URL(location.href);
  const corner = [view.x, view.y, view.width].map((value) => Number(value.toFixed(2)));
  address.hash = view.width < whole.width ? `view=${corner}` : "";
  if (chosen()) address.searchParams.set("group", chosen().dataset.group);
  else address.searchParams.delete("group");
  const dot = dots.indexOf(document.activeElement);
  history.replaceState({ ...history.state, dot }, "", address);
  for (const link of document.querySelectorAll(".tabs a, .interfaces a")) {
    link.setAttribute("href", link.getAttribute("href").split("#")[0] + address.hash);
  }
}

// Browsers refuse to rewrite an address as often as a drag would.
function rememberSoon() {
  clearTimeout(remembering);
  remembering = setTimeout(remember, 200);
}

addEventListener("click", remember);

const [, ...recalled] = location.hash.match(/^#view=([\d.]+),([\d.]+),([\d.]+)$/) ?? [];
if (recalled.length && recalled.every((value) => Number.isFinite(Number(value)))) {
  zoom(whole.width / recalled[2]);
  move(recalled[0] - view.x, recalled[1] - view.y);
}
dots[history.state?.dot]?.focus({ preventScroll: true });
