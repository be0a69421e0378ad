// A land's reasons in full, traced when they are asked for, and the lines of Lua that they name.

// While the turns are being stepped through, none of them is worth tracing.
const TRACING_DELAY = 150;
const MOST_STEPS = 8;
const BEYOND_THE_TURN = "How it came to this";

function excerptNode({ first, line, lines }, around = Infinity) {
  const rows = lines.map((text, at) => Math.abs(first + at - line) <= around && div(first + at === line ? "here" : "", span(first + at), text));
  return html("pre", { class: "excerpt" }, rows);
}

function sourceButton(place) {
  const [dialog, code] = [byId("source"), html("code", {}, place)];
  const show = async () => {
    const lines = await page.link.send("source", { place }).then((found) => [faint(found.path), excerptNode(found)], (error) => error.message);
    fill(dialog, div("heading", html("h2", {}, place), closeButton("Close", () => dialog.close())), lines);
    dialog.showModal();
  };
  return /\.(lua|toml):\d+$/.test(place) ? button("place", code, show, { title: "Show this line", "data-key": place }) : code;
}

class Reasons {
  /** The answers by their questions. They stay true while the history only grows. */
  known = new Map();
  /** By a land's number, the id of the other land that the reader chose. */
  #toward = {};

  /** Without `other`, the reader can choose one. */
  why(land, other, frame) {
    const { game } = page;
    if (frame > page.studio.last) return remark("This turn has yet to be played.");
    const answer = html("div");
    const ask = (toward) => {
      if (!other) this.#toward[land.number] = toward;
      this.#answer(answer, { land: land.id, other: toward || null, turn: game.start + frame, as_known: game.viewer > 0 });
    };
    const others = game.lands.filter((rival) => rival !== land && rival.alive.at(frame - 1)).sort(byName);
    const chosen = other?.id ?? others.find(({ id }) => id === this.#toward[land.number])?.id ?? "";
    const choices = [option("", "Toward everyone"), others.map(({ id, name }) => option(id, `Toward ${name}`))];
    ask(chosen);
    return div("full-why", !other && select({ "aria-label": "Toward whom", "data-key": "toward" }, choices, chosen, ask), answer);
  }

  #answer(node, question) {
    const key = (node.dataset.question = JSON.stringify(question));
    const show = (nodes) => node.dataset.question === key && fill(node, nodes);
    if (this.known.has(key)) return show(this.known.get(key).map(this.#section));
    show(faint(page.timeline.playing ? "Pause to see." : "Tracing that turn…"));
    setTimeout(async () => {
      if (!node.isConnected || page.timeline.playing) return;
      try {
        this.known.set(key, await page.link.send("why", question));
        show(this.known.get(key).map(this.#section));
      } catch (error) {
        show(warning(error.message));
      }
    }, TRACING_DELAY);
  }

  #section([heading, steps]) {
    const nodes = folded(steps, MOST_STEPS, (step) => html("div", {}, stepNodes(step)));
    return heading ? html("details", { class: "motives", open: heading !== BEYOND_THE_TURN }, html("summary", {}, heading), nodes) : nodes;
  }
}
