/* Zooming and moving the map by wheel, drag, pinch, buttons and keys. */
"use strict";
const MOST_ZOOM = 32;
const DRAG_PIXELS = 5;
const map = document.getElementById("map");
const caption = document.querySelector(".map .caption");
const view = map.viewBox.baseVal;
const whole = { width: view.width, height: view.height };
const pointers = new Map();
let travelled = 0;
let firstTouch = false;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const onMap = (x, y) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM().inverse());

function move(right, down) {
  view.x = clamp(view.x + right, 0, whole.width - view.width);
  view.y = clamp(view.y + down, 0, whole.height - view.height);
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
  if (firstTouch || travelled > DRAG_PIXELS) event.preventDefault();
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
  caption.textContent = dot.textContent;
  caption.href = dot.getAttribute("href");
}

map.addEventListener("keydown", (event) => {
  const step = view.width / 8;
  const act = {
    ArrowLeft: () => move(-step, 0),
    ArrowRight: () => move(step, 0),
    ArrowUp: () => move(0, -step),
    ArrowDown: () => move(0, step),
    "+": () => zoom(1.5),
    "=": () => zoom(1.5),
    "-": () => zoom(1 / 1.5),
  }[event.key];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});

document.querySelector(".zoom").hidden = false;
for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => zoom(Number(button.dataset.zoom)));
}

function single(group) {
  for (const dot of map.children) {
    dot.classList.toggle("faded", Boolean(group) && dot.dataset.group !== group);
    dot.classList.toggle("singled", Boolean(group) && dot.dataset.group === group);
  }
}

for (const entry of document.querySelectorAll(".legend li")) {
  for (const start of ["pointerenter", "focusin"]) {
    entry.addEventListener(start, () => single(entry.dataset.group));
  }
  for (const end of ["pointerleave", "focusout"]) entry.addEventListener(end, () => single(""));
}
