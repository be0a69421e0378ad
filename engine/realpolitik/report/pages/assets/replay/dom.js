// Building elements. Strings only ever become text nodes, never markup.
//
// Children may be nested in lists, and those that are false, null or "" are left out. So a part
// that is shown only sometimes is written `condition && part`.

const UNFOLDED_AT_ONCE = 300;

const byId = (id) => document.getElementById(id);
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
const fill = (node, ...children) => node.replaceChildren(...present(children));

/** An attribute that is a function listens to the event of that name. */
function built(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) node.toggleAttribute(name, value);
    else node.setAttribute(name, value);
  }
  fill(node, children);
  return node;
}

const html = (tag, attributes = {}, ...children) => built(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => built(document.createElementNS(byId("war-marks").namespaceURI, tag), attributes, children);

const div = (kind, ...children) => html("div", { class: kind }, children);
const span = (...children) => html("span", {}, children);
const bold = (...children) => html("b", {}, children);
const paragraph = (...children) => html("p", {}, children);
const faint = (words) => html("span", { class: "faint" }, words);
const remark = (...children) => html("p", { class: "faint" }, children);
const swatch = (colour) => html("span", { class: "swatch", style: `background: ${colour}` });
const goodOrBad = (amount) => html("b", { class: amount < 0 ? "bad" : "good" }, signed(amount));
const pairRow = ([label, value]) => div("row pair", span(spelledOut(label)), faint(value));

/** Its `data-key` lets `keepingFocus` find it again. That is its words, unless `more` gives another. */
const button = (kind, words, click, more = {}) => html("button", { type: "button", class: kind, "data-key": words, click, ...more }, words);
const closeButton = (label, click) => button("close", "×", click, { "aria-label": label });

const option = (value, words) => html("option", { value }, words);

/** `choose` gets the value that is chosen. */
const select = (attributes, options, value, choose) =>
  Object.assign(html("select", { ...attributes, change: ({ target }) => choose(target.value) }, options), { value });

/** Nothing at all, if it has no lines. */
const section = (heading, ...lines) => present(lines).length > 0 && [html("h3", {}, heading), lines];

/** `rows` are lists of cells. */
function table(headings, rows, attributes = {}) {
  const line = (tag, cells) => html("tr", {}, cells.map((cell) => (cell.tagName === "TD" ? cell : html(tag, {}, cell))));
  return html("table", attributes, headings && html("thead", {}, line("th", headings)), html("tbody", {}, rows.map((cells) => line("td", cells))));
}

/** A command line that breaks only between options, since any other break would be typed wrongly. */
function commandLine(line, attributes = {}) {
  const parts = line.match(/--\S+(?: (?!--)(?:'[^']*'|\S)+)?|(?:'[^']*'|\S)+| +/g) ?? [];
  return html("code", attributes, parts.map((part) => (part.trim() ? html("span", { class: "unbroken" }, part) : part)));
}

/** Nodes for the first items, and a button that brings the rest. */
function folded(items, most, build) {
  if (items.length <= most + 1) return items.map((item) => build(item));
  const more = button("more", most ? `and ${grouped(items.length - most)} more` : `Show all ${grouped(items.length)}`, () => {
    const rest = folded(items.slice(most), UNFOLDED_AT_ONCE, build);
    more.replaceWith(...rest);
    (rest[0].querySelector("button") ?? rest[0]).focus({ preventScroll: true });
  });
  return [...items.slice(0, most).map((item) => build(item)), more];
}
