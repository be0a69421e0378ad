// Ask: the odds of a condition from the turn that is shown, and keeping either as a test.

const asPercent = new Intl.NumberFormat("en", { style: "percent" }).format;

class Asking {
  constructor(page) {
    this.page = page;
    this.said = byId("ask-form").querySelector("output");
    onSubmit(byId("ask-form"), () => {
      const [turns, games] = ["ask-turns", "ask-games"].map((id) => byId(id).valueAsNumber);
      page.act(this.said, "ask", { when: byId("when").value, turn: page.turn, turns, games, viewer: page.game.lands[page.game.viewer]?.id ?? null });
    });
    byId("stop-asking").addEventListener("click", () => page.act(this.said, "stop_asking"));
    onSubmit(byId("keep-test"), () => this.#keep("keep_moment", { when: byId("when").value, turn: page.turn }));
    byId("keep-odds").addEventListener("click", () => this.#keep("keep_odds"));
  }

  /** Sets up the question how likely an event was, as its story began. */
  about(event) {
    const { page, page: { game } } = this;
    const frame = Math.max(page.studio.earliest, game.chain(event)[0].frame - 1);
    byId("when").value = conditionOf(event, game, game.start + frame);
    byId("ask-turns").value = Math.max(20, event.frame - frame);
    page.change({ tab: "asking", frame, event: 0 });
    byId("ask").focus();
  }

  async #keep(command, given) {
    const said = byId("keep-test").querySelector("output");
    if (!byId("when").reportValidity()) return;
    const file = await this.page.act(said, command, { name: byId("test-name").value, ...given });
    if (file) say(said, [`Wrote ${file}. pytest runs it, and so does `, commandLine(`realpolitik test ${file}`)]);
  }

  show() {
    const { game, turn, status: { odds } } = this.page;
    byId("ask").textContent = turn > game.start ? `Ask from the end of turn ${turn}` : "Ask from the start";
    Object.assign(byId("keep-moment"), { textContent: `That it holds in turn ${turn}`, disabled: turn === game.start });
    byId("keep-odds").disabled = !(odds?.isCurrent && odds.runs && !odds.viewer);
    byId("stop-asking").hidden = !odds || odds.isDone;
    keepingFocus(() => byId("odds").replaceChildren(...(odds ? this.#odds(odds) : []).flat().filter(Boolean)));
  }

  #odds({ when, turn, turns, games, runs, hits, interval, yes, no, error, failed, viewer, isDone, isCurrent }) {
    const { page, page: { game } } = this;
    const trouble = error && html("pre", { class: "bad", style: "white-space: pre-wrap" }, failed ? `${counted(failed, "game")} failed, and are left out. ` : "", error);
    if (!runs) return [trouble, !isDone && html("p", { class: "faint" }, "Playing the first games…")];
    const example = ([seed, last]) => {
      const click = async () => (await page.act(this.said, "example", { seed, turn: last })) && page.change({ frame: Math.min(page.last, last - game.start), tab: "chronicle" });
      return html("button", { class: "plain", "data-key": `seed-${seed}`, title: `Watch this game, up to turn ${last}`, click }, `Seed ${seed}`);
    };
    const examples = (heading, found) => isCurrent && !viewer && section(heading, found.length ? [html("div", { class: "buttons" }, found.map(example))] : []);
    const [low, high] = interval;
    return [
      html("div", { class: "chance" }, html("b", {}, asPercent(hits / runs)), `${grouped(hits)} of ${counted(runs, "game")}`, !isDone && `, with ${grouped(games - runs)} to come`),
      html("div", { class: "gauge" }, html("span", { style: `left: ${100 * low}%; width: ${100 * (high - low)}%` }), html("span", { class: "value", style: `left: ${(100 * hits) / runs}%` })),
      html("p", { class: "faint" }, `95% interval ${asPercent(low)} to ${asPercent(high)}, that `, html("code", {}, when), ` in turns ${turn + 1} to ${turn + turns}`, viewer ? `, by what ${game.landById(viewer)?.name} knows.` : "."),
      !isCurrent && html("p", { class: "bad" }, "The game has been changed since. Ask again."),
      trouble,
      examples("Watch it come true", yes),
      examples("Watch it not", no),
    ];
  }
}
