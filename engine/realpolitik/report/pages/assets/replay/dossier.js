// The chosen land: its figures, plan, wars and treaties.

const TREATY_HEADINGS = { war: "At war with", alliance: "Allies", pact: "Pacts", truce: "Truces" };

const row = (...cells) => html("div", { class: "row" }, cells);
const section = (heading, lines) => (lines.length ? [html("h3", {}, heading), ...lines] : []);

class Dossier {
  constructor(page) {
    this.page = page;
    this.facts = html("div");
  }

  show({ frame, land: number }) {
    const { page } = this;
    const land = page.game.lands[number];
    if (land !== this.land) {
      this.land = land;
      this.charts = new Charts([land], page);
      this.ties = html("div");
      const name = html("h2", {}, swatch(land.colour), land.name);
      const heading = html("div", { class: "heading" }, name, closeButton("Choose no land", () => page.choose(0)));
      byId("dossier").replaceChildren(heading, this.facts, this.charts.node, this.ties);
    }
    this.charts.show(frame);
    const isAlive = land.alive.at(frame);
    this.facts.replaceChildren(...(isAlive ? [...this.#figures(frame), ...this.#plan(frame)] : this.#fall()));
    this.ties.replaceChildren(...(isAlive ? this.#treaties(frame) : []));
  }

  #fall() {
    const fall = this.page.game.events.find((it) => it.type === "land_destroyed" && it.land === this.land.number);
    return section("Fallen", fall ? [eventButton(fall, this.page)] : []);
  }

  #figures(frame) {
    const { land, page: { game } } = this;
    const ranking = game.ranking(frame);
    const ruler = land.number === game.player ? "The player" : `AI: ${land.ai}`;
    const figure = (name) =>
      html("div", { title: grouped(land[name].at(frame)) }, html("b", {}, brief(land[name].at(frame))), name);
    return [
      html("p", { class: "faint" }, `${ruler} · ranked ${ranking.indexOf(land) + 1} of ${ranking.length}`),
      html("div", { class: "figures" }, ["score", "provinces", "population", "army", "gold"].map(figure)),
    ];
  }

  #plan(frame) {
    const { plans } = this.land;
    const plan = plans[countWhile(plans, (event) => event.frame <= frame) - 1];
    const isUnderWay = plan && plan.kind !== "idle";
    return section("Plan", [isUnderWay ? eventButton(plan, this.page) : html("p", { class: "faint" }, "None announced.")]);
  }

  #treaties(frame) {
    const { page, page: { game } } = this;
    const byState = new Map(Object.keys(TREATY_HEADINGS).map((state) => [state, []]));
    for (const [other, track] of [...this.land.relations].sort(([a], [b]) => a - b)) {
      const [state, since] = [game.words[track.at(frame)], track.since(frame)];
      if (!state) continue;
      const line = row(landButton(game.lands[other], page), faint(since ? `since turn ${game.start + since}` : "from the start"));
      byState.set(state, [...(byState.get(state) ?? []), line]);
    }
    const lines = [...byState].flatMap(([state, rows]) => section(TREATY_HEADINGS[state] ?? spelledOut(state), rows));
    return lines.length ? lines : section("Wars and treaties", [html("p", { class: "faint" }, "None.")]);
  }
}
