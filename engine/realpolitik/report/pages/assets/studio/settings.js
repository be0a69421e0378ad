// The settings: searched, changed in place, and with a difficulty's chances as a table.

const CHANCE = /^(\w+)\.(\w+)\.((?:player\.)?(?:peace|war))\.(\w+)$/;
const CHANCE_COLUMNS = { peace: "In peace", war: "At war", "player.peace": "Player, in peace", "player.war": "Player, at war" };
const BUILT_IN_DIFFICULTIES = ["easy", "standard", "hard", "impossible"];
const MOST_UNFOLDED = 60;

const written = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));

class Settings {
  #inputs = new Map();
  #settings = new Map();

  constructor() {
    byId("search").addEventListener("input", () => this.#list());
    byId("difficulty").addEventListener("change", ({ target }) => this.set({ difficulty: JSON.stringify(target.value) }));
  }

  /** One after another, since the reader may be on to the next before the game is played again. */
  set(changes) {
    this.setting = Promise.resolve(this.setting)
      .then(() => page.link.attempt(byId("setting-said"), "set", { changes, turn: page.turn }))
      .then(() => this.#showValues());
  }

  async load() {
    const { link, studio: { replays } } = page;
    if (replays === this.replays) return;
    this.replays = replays;
    const { difficulty, settings } = await link.send("settings").catch(() => ({}));
    if (!settings) return;
    const outline = JSON.stringify([difficulty, settings.map(({ key }) => key)]);
    this.#settings = new Map(settings.map((setting) => [setting.key, setting]));
    this.difficulties = new Set([...BUILT_IN_DIFFICULTIES, difficulty, ...settings.flatMap(({ key }) => key.match(CHANCE)?.[2] ?? [])]);
    fill(byId("difficulty"), [...this.difficulties].map((name) => option(name, spelledOut(name))));
    this.difficulty = difficulty;
    // They are listed anew only if they must be, since one of them may be half typed.
    if (outline !== this.outline) this.#list();
    this.outline = outline;
    this.#showValues();
  }

  #list() {
    const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    const isOfAnother = (key) => key.split(".").slice(0, -1).some((part) => part !== this.difficulty && !words.includes(part) && this.difficulties.has(part));
    const found = [...this.#settings.keys()].filter((key) => words.every((word) => key.toLowerCase().includes(word)) && !isOfAnother(key));
    const isChance = (key) => this.difficulties.has(key.match(CHANCE)?.[2]);
    const groupOf = (key) => key.slice(0, Math.max(0, key.lastIndexOf(".")));
    this.#inputs.clear();
    const tables = groupedBy(found.filter(isChance), (key) => key.match(CHANCE).slice(1, 3).join(".")).map(([name, keys]) => this.#chances(name, keys));
    const open = words.length > 0 && found.length <= MOST_UNFOLDED;
    const groups = groupedBy(found.filter((key) => !isChance(key)), groupOf).map(([name, keys]) =>
      html("details", { open }, html("summary", {}, name || "scenario"), table(null, keys.map((key) => [key.split(".").at(-1), this.#input(key)]))));
    fill(byId("settings"), tables, groups, !found.length && remark("No setting has that in its name."));
    this.#showValues();
  }

  #chances(name, keys) {
    const columns = Object.keys(CHANCE_COLUMNS).filter((column) => keys.some((key) => key.match(CHANCE)[3] === column));
    const cell = (key) => keys.includes(key) && this.#input(key);
    const actions = new Set(keys.map((key) => key.match(CHANCE)[4]));
    const rows = [...actions].map((action) => [action, ...columns.map((column) => cell(`${name}.${column}.${action}`))]);
    return [html("h4", {}, `${name}: chances in a turn`), table(["Action", ...columns.map((column) => CHANCE_COLUMNS[column])], rows, { class: "chances" })];
  }

  #input(key) {
    const kind = typeof this.#settings.get(key).value;
    const change = ({ target }) => {
      delete target.dataset.isTyped;
      this.set({ [key]: kind === "boolean" ? String(target.checked) : kind === "string" ? JSON.stringify(target.value) : target.value.trim() || null });
    };
    const input = ({ target }) => (target.dataset.isTyped = "");
    const node = html("input", { type: kind === "boolean" ? "checkbox" : "text", "aria-label": key, autocomplete: "off", change, input });
    this.#inputs.set(key, node);
    return node;
  }

  #showValues() {
    byId("difficulty").value = this.difficulty;
    for (const [key, input] of this.#inputs) {
      const { value, setBy } = this.#settings.get(key);
      if ("isTyped" in input.dataset) continue;
      const isChanged = key in page.studio.changes;
      if (input.value !== written(value)) input.value = written(value);
      Object.assign(input, { checked: value === true, title: `${key}, set by ${isChanged ? "you" : setBy}` });
      input.classList.toggle("changed", isChanged);
    }
  }
}
