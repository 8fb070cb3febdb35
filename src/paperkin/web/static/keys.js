/* Grades by keyboard. Keys are told by their place, so they work under a Cyrillic layout too. */
"use strict";
addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const code = event.code.replace("Numpad", "Digit");
  const control = document.querySelector(`[data-code="${CSS.escape(code)}"]`);
  // The style sheet says for how long a new pair's grades are out of reach.
  if (control && getComputedStyle(control).pointerEvents !== "none") control.click();
});
