// A land's reasons in full, traced when they are asked for, and the lines of Lua that they name.

// While the turns are being stepped through, none of them is worth tracing.
const TRACING_DELAY = 150;
const MOST_STEPS = 8;
const MOST_EXPLAINED = 6;
const BEYOND_THE_TURN = "How it came to this";

function excerptNode({ first, line, lines }, around = Infinity) {
  const rows = lines.map((text, at) => Math.abs(first + at - line) <= around && html("div", { class: first + at === line ? "here" : "" }, html("span", {}, first + at), text));
  return html("pre", { class: "excerpt" }, rows);
}

class Reasons {
  #known = new Map();
  #toward = new Map();

  constructor(page) {
    this.page = page;
  }

  /** They stay true while the history only grows. */
  forget() {
    this.#known.clear();
  }

  source(place) {
    const click = async () => {
      const shown = await this.page.link.send("source", { place }).catch((error) => error);
      const heading = html("form", { method: "dialog", class: "heading" }, html("h2", {}, place), closeButton("Close", () => {}));
      byId("source").replaceChildren(heading, ...(shown.lines ? [faint(shown.path), excerptNode(shown)] : [shown.message]));
      byId("source").showModal();
    };
    const code = html("code", {}, place);
    return /\.(lua|toml):\d+$/.test(place) ? html("button", { class: "place", title: "Show this line", click }, code) : code;
  }

  /** Without `other`, the reader can choose one. */
  why(land, other, frame) {
    const { page, page: { game } } = this;
    if (frame > page.studio.last) return html("p", { class: "faint" }, "This turn has yet to be played.");
    const [node, answer] = [html("div", { class: "full-why" }), html("div")];
    const ask = () => this.#fill(answer, { land: land.id, other: other?.id ?? (this.#toward.get(land.id) || null), turn: game.start + frame, as_known: game.viewer > 0 });
    if (!other) {
      const others = game.lands.filter((each) => each !== land && each.alive.at(frame - 1)).sort(byName);
      const change = ({ target }) => ask(this.#toward.set(land.id, target.value));
      const choices = [option("", "Toward everyone"), ...others.map((each) => option(each.id, `Toward ${each.name}`))];
      node.append(Object.assign(html("select", { "aria-label": "Toward whom", "data-key": "toward", change }, choices), { value: this.#toward.get(land.id) ?? "" }));
    }
    node.append(answer);
    ask();
    return node;
  }

  #fill(node, question) {
    const key = (node.dataset.question = JSON.stringify(question));
    const show = () => node.dataset.question === key && node.replaceChildren(...this.#sections(this.#known.get(key)));
    if (this.#known.has(key)) return show();
    node.replaceChildren(faint(this.page.timeline.playing ? "Pause to see." : "Tracing that turn…"));
    setTimeout(async () => {
      if (!node.isConnected || this.page.timeline.playing) return;
      try {
        this.#known.set(key, await this.page.link.send("why", question));
        show();
      } catch (error) {
        node.replaceChildren(html("p", { class: "bad" }, error.message));
      }
    }, TRACING_DELAY);
  }

  #sections(sections) {
    const { page } = this;
    return sections.map(([heading, steps]) => {
      const nodes = folded(steps, MOST_STEPS, (step) => html("div", {}, stepNodes(step, page)));
      const attributes = { class: "motives", ...(heading !== BEYOND_THE_TURN && { open: "" }) };
      return heading ? html("details", attributes, html("summary", {}, heading), nodes) : html("div", {}, nodes);
    });
  }

  /** Whether any were found that the history did not have yet. */
  async loadMotives(chain) {
    const { game, link } = this.page;
    const events = [...new Set([chain[0], ...chain.slice(-MOST_EXPLAINED)])].map(({ id }) => id).filter((id) => !(id in game.motives));
    const found = events.length ? await link.send("motives", { events }).catch(() => ({})) : {};
    Object.assign(game.motives, found);
    return Object.values(found).some(Boolean);
  }
}
