/* Paperkin's "similar papers" widget. It sets no cookie, and on any failure it shows nothing. */
(() => {
  "use strict";
  // `paperkin export site` puts here the number of files that it spreads the keys over.
  const SHARDS = 0;
  const script = document.currentScript;
  if (!script) return;
  const settings = script.dataset;
  const address = (path) => new URL(path, script.src).href;

  // Keys are spelled as in overview/keys.py.
  const unquote = (text) => {
    try {
      return decodeURIComponent(text);
    } catch {
      return text;
    }
  };
  const spell = {
    doi: (doi) => (unquote(doi).toLowerCase().match(/10\.\d+(?:\.\d+)*\/\S+/) || [""])[0],
    url: (url) =>
      unquote(url.trim().toLowerCase().replace(/^https?:\/\/(?:www\.)?|#.*/g, ""))
        .toLowerCase()
        .replace(/\/index\.php\//g, "/")
        .replace(/(\/[^/]+?)(?:\/[a-z]{2}(?:_[a-z]+)?)?\/article\/(?:view|download)\/([^/?]+).*/, "$1/article/view/$2")
        .replace(/\/+$/, ""),
    title: (title) => title.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""),
  };

  const tags = (...names) =>
    names.flatMap((name) =>
      Array.from(document.querySelectorAll(`meta[name="${name}" i]`), (tag) => tag.content),
    );

  function pageKeys() {
    const clues = {
      doi: [settings.doi, ...tags("citation_doi", "DC.Identifier.DOI")],
      url: [
        settings.url,
        ...tags("citation_abstract_html_url", "citation_public_url", "citation_pdf_url"),
        document.querySelector('link[rel="canonical"]')?.href,
        location.href,
        location.origin + location.pathname,
      ],
      title: tags("citation_title"),
    };
    const keys = Object.entries(clues).flatMap(([kind, values]) =>
      values.filter(Boolean).map(spell[kind]).filter(Boolean).map((value) => `${kind}:${value}`),
    );
    return [...new Set(keys)].slice(0, 20);
  }

  async function liveList(keys, top) {
    const query = new URLSearchParams({ top, lang: settings.only || "any" });
    keys.forEach((key) => query.append("key", key));
    const answer = await fetch(address(`api/v1/widget?${query}`), {
      credentials: "omit",
      referrerPolicy: "no-referrer",
    });
    return answer.json();
  }

  const loadData = (path) =>
    new Promise((resolve, reject) => {
      const file = element("script", { src: address(path), referrerPolicy: "no-referrer" });
      file.onload = () => resolve(file.paperkin);
      file.onerror = reject;
      document.head.append(file);
    });

  async function staticList(keys) {
    for (const key of keys) {
      const shard = new TextEncoder().encode(key).reduce((sum, byte) => sum + byte, 0) % SHARDS;
      const name = (await loadData(`keys/${shard}.js`))[key];
      if (name) return loadData(`lists/${name}.js`);
    }
    return { papers: [] };
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function item(paper, readerLang) {
    const lang = readerLang in paper.titles ? readerLang : Object.keys(paper.titles)[0];
    const ownPage = SHARDS ? "" : address(`paper?${new URLSearchParams({ id: paper.id })}`);
    const href = /^https?:\/\//i.test(paper.url) ? paper.url : ownPage;
    const title = element(href ? "a" : "span", href ? { href, lang } : { lang }, paper.titles[lang]);
    const byline = paper.byline ? [element("br"), element("small", {}, paper.byline)] : [];
    return element("li", {}, title, ...byline);
  }

  async function fill(box) {
    const top = Math.min(Math.max(parseInt(settings.top, 10) || 5, 1), 20);
    const { headings, papers } = await (SHARDS ? staticList : liveList)(pageKeys(), top);
    if (!papers.length) return;
    const lang = (settings.lang || document.documentElement.lang).slice(0, 2).toLowerCase();
    // OJS themes style a section by the classes `item` and `label`.
    box.className = "paperkin-similar item";
    box.append(
      element("h2", { className: "label" }, settings.heading || headings[lang] || headings.en),
      element("ul", {}, ...papers.slice(0, top).map((paper) => item(paper, lang))),
    );
  }

  function place(box) {
    if (settings.target) document.querySelector(settings.target).append(box);
    else if (document.body.contains(script)) script.after(box);
    else {
      const homes = [".obj_article_details .main_entry", "article", "main", "body"];
      homes.map((home) => document.querySelector(home)).find(Boolean).append(box);
    }
  }

  async function start() {
    const box = element("section");
    try {
      place(box);
      await new Promise((near) => {
        const watch = (entries) => entries.some((entry) => entry.isIntersecting) && near();
        new IntersectionObserver(watch, { rootMargin: "600px" }).observe(box);
      });
      await fill(box);
    } catch {
      // The journal's page must not suffer for it.
    }
    if (!box.firstChild) box.remove();
  }

  if (document.readyState === "complete") start();
  else addEventListener("load", start);
})();
