/* Grades by keyboard. Keys are told by their place, so they work under a Cyrillic layout too. */
"use strict";
addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const code = event.code.replace("Numpad", "Digit");
  document.querySelector(`[data-code="${CSS.escape(code)}"]`)?.click();
});
