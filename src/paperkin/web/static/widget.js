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
  const punycode = (host) => {
    try {
      return /[^ -~]/.test(host) ? new URL(`http://${host}`).host : host;
    } catch {
      return host;
    }
  };
  const TRACKING = /^(?:utm_\w+|(?:fb|g|y|ys|d)clid|msclkid|mc_[ce]id)(?:=|$)/;
  const OJS_ARTICLE =
    /(?:(\/[^/]+?)(?:\/(?:[a-z]{2}|ast|ceb|ckb|cnr|dsb|fil|hsb|kaa|kab|sah)(?:[_@][a-z0-9]+)*)?)?\/article\/(?:view|download)\/([^/?]+).*/;
  const spell = {
    doi: (doi) => (unquote(doi).toLowerCase().match(/10\.\d+(?:\.\d+)*\/\S+/) || [""])[0],
    url: (url) =>
      unquote(url.trim().toLowerCase().replace(/^https?:\/\/(?:www\.)?|#.*/g, ""))
        .toLowerCase()
        .replace(/^[^/?:]+/, punycode)
        .replace(/\?(.*)/, (_, query) => `?${query.split("&").filter((part) => !TRACKING.test(part)).join("&")}`)
        .replace(/[?&]+$/, "")
        .replace(/\/index\.php\//g, "/")
        .replace(OJS_ARTICLE, "$1/article/view/$2")
        .replace(/\/+$/, ""),
    title: (title) => title.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""),
  };

  const tags = (...names) =>
    names.flatMap((name) =>
      Array.from(document.querySelectorAll(`meta[name="${name}" i]`), (tag) => tag.content),
    );

  function pageKeys() {
    const keys = (kind, values) =>
      values.filter(Boolean).map(spell[kind]).filter(Boolean).map((value) => `${kind}:${value}`);
    const links = (selector) => Array.from(document.querySelectorAll(selector), (link) => link.href);
    const dois = keys("doi", [settings.doi, ...tags("citation_doi", "DC.Identifier.DOI")]);
    const urls = keys("url", [
      settings.url,
      ...tags("citation_abstract_html_url", "citation_public_url", "citation_pdf_url"),
      ...links('link[rel="canonical"]'),
      location.href,
      location.origin + location.pathname,
    ]);
    // In /en/article/view/1 the first part is a journal's name, or the locale of one at the root.
    const unlocalised = urls.map((key) => key.replace(/\/[a-z]{2,3}(?:[_@][a-z0-9]+)*(?=\/article\/view\/)/, ""));
    const inOtherLocales = keys("url", links('link[rel="alternate"][hreflang]')).filter(registry).slice(0, 5);
    const titles = keys("title", tags("citation_title"));
    return [...new Set([...dois, ...urls, ...unlocalised, ...inOtherLocales, ...titles])].slice(0, 20);
  }

  // Two keys of one registry name two papers, whatever their titles.
  const registry = (key) => key.match(/^(?:doi:|url:.*\/article\/view\/(?=\d+$))/)?.[0];
  const nameTwoPapers = (ours, theirs) =>
    theirs.filter(registry).some((key) => {
      const rivals = ours.filter((other) => registry(other) === registry(key));
      return rivals.length && !rivals.some((other) => theirs.includes(other));
    });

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
      // A cached list would go on showing a paper that has been hidden.
      const file = element("script", { src: address(`${path}?${Date.now()}`), referrerPolicy: "no-referrer" });
      file.onload = () => resolve(file.paperkin);
      file.onerror = reject;
      document.head.append(file);
    });

  async function staticList(keys) {
    for (const key of keys) {
      const shard = new TextEncoder().encode(key).reduce((sum, byte) => sum + byte, 0) % SHARDS;
      const name = (await loadData(`keys/${shard}.js`))[key];
      const list = name && (await loadData(`lists/${name}.js`));
      if (list && !(key.startsWith("title:") && nameTwoPapers(keys, list.keys))) return list;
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
    const title = element(href ? "a" : "span", { ...(href && { href }), lang, dir: "auto" }, paper.titles[lang]);
    const byline = paper.byline ? [element("br"), element("small", { dir: "auto" }, paper.byline)] : [];
    return element("li", {}, title, ...byline);
  }

  function language(locale) {
    const code = locale.trim().toLowerCase().split(/[-_@]/)[0];
    // It turns "rus" into "ru", and leaves "fil" alone.
    return /^[a-z]{3}$/.test(code) ? new Intl.Locale(code).language : code;
  }

  async function fill(box) {
    const top = Math.min(Math.max(parseInt(settings.top, 10) || 5, 1), 20);
    const { headings, papers } = await (SHARDS ? staticList : liveList)(pageKeys(), top);
    if (!papers.length) return;
    const lang = language(settings.lang || document.documentElement.lang);
    // OJS themes style a section by the classes `item` and `label`.
    box.removeAttribute("style");
    box.className = "paperkin-similar item";
    box.append(
      element("h2", { className: "label", dir: "auto" }, settings.heading || headings[lang] || headings.en),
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
    // OJS's viewers of a PDF or HTML galley fill the window, under their article's address.
    if (document.querySelector(".galley_view, #pdfCanvasContainer, #htmlContainer")) return;
    const box = element("section");
    // A theme that hides empty sections would keep this one from ever coming near.
    box.style.cssText = "all: initial !important; display: block !important";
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
