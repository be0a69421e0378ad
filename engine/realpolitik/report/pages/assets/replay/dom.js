// Building elements and wording figures. Strings only ever become text nodes, never markup.

const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(2).filter((child) => child || child === 0));
  return node;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(byId("war-marks").namespaceURI, tag), attributes, children);

const option = (value, words) => html("option", { value }, words);
const swatch = (colour) => html("span", { class: "swatch", style: `background: ${colour}` });
const faint = (words) => html("span", { class: "faint" }, words);
const closeButton = (label, click) => html("button", { class: "close", "aria-label": label, click }, "×");

const landButton = (land, page) =>
  html("button", { class: "land", "data-key": `land-${land.number}`, click: () => page.choose(land.number) }, swatch(land.colour), land.name);

const row = (...cells) => html("div", { class: "row" }, cells);
const section = (heading, lines) => (lines.length ? [html("h3", {}, heading), ...lines] : []);
const pairRow = ([label, value]) => html("div", { class: "row pair" }, html("span", {}, spelledOut(label)), faint(value));

/** A command line that breaks only between options, since any other break would be typed wrongly. */
const commandLine = (line, attributes = {}) =>
  html("code", attributes, line.match(/--\S+(?: (?!--)(?:'[^']*'|\S)+)?|(?:'[^']*'|\S)+| +/g)?.map((part) => (part.trim() ? html("span", { class: "unbroken" }, part) : part)) ?? []);

const UNFOLDED_AT_ONCE = 300;

/** Nodes for the first items, and a button that brings the rest. */
function folded(items, most, build) {
  if (items.length <= most + 1) return items.map(build);
  const click = () => {
    const rest = folded(items.slice(most), UNFOLDED_AT_ONCE, build);
    button.replaceWith(...rest);
    (rest[0].querySelector("button") ?? rest[0]).focus({ preventScroll: true });
  };
  const button = html("button", { class: "more", click }, most ? `and ${grouped(items.length - most)} more` : `Show all ${grouped(items.length)}`);
  return [...items.slice(0, most).map(build), button];
}

const grouped = new Intl.NumberFormat("en").format;
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const signed = new Intl.NumberFormat("en", { signDisplay: "exceptZero" }).format;
const counted = (count, thing) => `${grouped(count)} ${thing}${count === 1 ? "" : "s"}`;
const listed = (names) => new Intl.ListFormat("en").format(names);
const spelledOut = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

const asSentence = (words) => words.charAt(0).toUpperCase() + words.slice(1) + (/\w$/.test(words) ? "." : "");
const byName = (a, b) => a.name.localeCompare(b.name);

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** 1, 2 or 5 times a power of ten, and at least `rough`. */
function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, rough)));
  return [1, 2, 5, 10].find((step) => step * power >= rough) * power;
}

/** A "#rrggbb" colour, moved a share of the way toward another. */
function blend(colour, toward, share) {
  const part = (hex, at) => parseInt(hex.slice(at, at + 2), 16);
  const parts = [1, 3, 5].map((at) => Math.round(part(colour, at) * (1 - share) + part(toward, at) * share));
  return `#${parts.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}
