// Sphinx cuts an excerpt from all of a page's text, boards and code included. Ours is from its prose.

const EXCERPT_LENGTH = 240;

// A page that is opened as a file can't read another.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;

Search.makeSearchSummary = (html, stems, anchor) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const other of page.querySelectorAll(".cell_output, .demo, .kicker, .way-in, details")) other.remove();
  const place = page.getElementById(anchor.slice(1)) ?? page.querySelector("main");
  const textsOf = (selector) => [...place.querySelectorAll(selector)].map((each) => each.textContent);
  const [prose, cells, code] = [":not(td, th) > p", "td", ".line"].map(textsOf);

  // The stem of "strategy" is "strategi".
  const starts = [...stems].map((stem) => stem.replace(/(?<=...)i$/, ""));
  // Only the start of a word counts, so that "rack" is not found in "brackets".
  const spaced = (text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}_]/gu, " ")}`;
  const placesIn = (text) => starts.map((start) => spaced(text).indexOf(spaced(start))).filter((at) => at >= 0);
  const best = (found, text) => (placesIn(text).length > placesIn(found).length ? text : found);
  const text = [...prose, ...cells, ...code].reduce(best, prose[0] ?? "");

  const sentence = text.lastIndexOf(". ", placesIn(text)[0] ?? 0);
  const rest = text.slice(sentence < 0 ? 0 : sentence + 2).trim();
  const excerpt = rest.length > EXCERPT_LENGTH ? rest.slice(0, EXCERPT_LENGTH).replace(/\s+\S*$/, " …") : rest;
  return Object.assign(document.createElement("p"), { className: "context", textContent: excerpt });
};
