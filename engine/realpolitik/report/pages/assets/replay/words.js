// Wording figures and names, and a little arithmetic.

const grouped = new Intl.NumberFormat("en").format;
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const signed = new Intl.NumberFormat("en", { signDisplay: "exceptZero" }).format;
const counted = (count, thing) => `${grouped(count)} ${thing}${count === 1 ? "" : "s"}`;
const listed = (names) => new Intl.ListFormat("en").format(names);
const spelledOut = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
const asSentence = (words) => words.charAt(0).toUpperCase() + words.slice(1) + (/\w$/.test(words) ? "." : "");
const shellWord = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);

const byName = (a, b) => a.name.localeCompare(b.name);
const ascending = (a, b) => a - b;
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const total = (items, amountOf) => items.reduce((sum, item) => sum + amountOf(item), 0);
const lowest = (items, measure) => items.reduce((best, item) => (measure(item) < measure(best) ? item : best));

/** 0, 1, 2 and so on: `count` of them. */
const range = (count) => [...Array(count).keys()];

/** Pairs of a key and the items that have it. */
function groupedBy(items, keyOf) {
  const groups = new Map(items.map((item) => [keyOf(item), []]));
  for (const item of items) groups.get(keyOf(item)).push(item);
  return [...groups];
}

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
