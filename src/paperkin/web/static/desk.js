/* The desk: sending dropped files, following a job, and one press for one change. */
"use strict";

async function filesOf(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[entry.fullPath, await new Promise((...ends) => entry.file(...ends))]];
  const reader = entry.createReader();
  const files = [];
  // A folder's entries come a hundred at a time.
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const inner of some) files.push(...(await filesOf(inner)));
  }
  return files;
}

function takeFiles(zone) {
  const said = zone.dataset;
  const picker = zone.querySelector("[type=file]");
  const batch = zone.querySelector("[name=batch]");
  const bar = zone.querySelector("progress");
  const status = zone.querySelector("[role=status]");
  const named = (files) => [...files].map((file) => [file.name, file]);

  function refusal(files, size) {
    const large = files.filter(([, file]) => file.size > said.mostBytes).map(([, file]) => file.name);
    if (large.length) return `${said.tooLarge} ${large.join(", ")}`;
    return files.length > said.mostFiles || size > said.mostInAll ? said.tooMany : "";
  }

  async function send(files) {
    if (!files.length || !bar.hidden) return;
    const size = files.reduce((sum, [, file]) => sum + file.size, 0);
    picker.value = "";
    if ((status.textContent = refusal(files, size))) return;
    const id = crypto.randomUUID();
    Object.assign(bar, { hidden: false, max: size || 1, value: 0 });
    for (const [name, file] of files) {
      status.textContent = `${said.sending} ${file.name}`;
      const address = `${said.upload}?${new URLSearchParams({ batch: id, name })}`;
      const answer = await fetch(address, { method: "PUT", body: file }).catch(() => null);
      if (!answer?.ok) {
        status.textContent = `${said.failed} ${file.name}`;
        bar.hidden = true;
        return;
      }
      bar.value += file.size;
    }
    batch.value = id;
    picker.form.submit();
  }

  picker.addEventListener("change", () => send(named(picker.files)));
  addEventListener("pageshow", () => {
    batch.value = status.textContent = "";
    bar.hidden = true;
  });
  // The whole page takes a drop: one that missed would open the file in place of the desk.
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, async (event) => {
      const { types, items, files } = event.dataTransfer;
      if (!types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type !== "drop") return;
      const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
      try {
        await send(entries.length ? (await Promise.all(entries.map(filesOf))).flat() : named(files));
      } catch (error) {
        status.textContent = `${said.failed} ${error.message}`;
      }
    });
  }
}

/* The server holds each answer back for a moment, or until the job ends. */
async function follow(shown) {
  for (;;) {
    const html = await fetch(location.href).then((answer) => answer.text(), () => null);
    if (html === null) {
      await new Promise((resume) => setTimeout(resume, 2000));
      continue;
    }
    const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("#progress");
    if (!fresh) return location.reload();
    if (fresh.innerHTML !== shown.innerHTML) shown.replaceChildren(...fresh.childNodes);
  }
}

document.querySelectorAll(".drop").forEach(takeFiles);
document.querySelectorAll("#progress").forEach(follow);

let isSent = false;
addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (isSent) event.preventDefault();
  isSent = true;
  setTimeout(() => (isSent = false), 3000);
});
addEventListener("pageshow", () => (isSent = false));

// Word of a change is given once: not again after a reload, nor in the page's links.
const address = new URL(location.href);
if (address.searchParams.has("done")) {
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}
for (const link of document.querySelectorAll("a[href*='done=']")) {
  const target = new URL(link.href);
  if (target.origin !== location.origin) continue;
  target.searchParams.delete("done");
  link.href = target;
}
