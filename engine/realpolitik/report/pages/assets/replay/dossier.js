// The chosen land: its figures, goods, fields, plan, wars, treaties, modifiers and opinions.

const TREATY_HEADINGS = { war: "At war with", alliance: "Allies", pact: "Pacts", truce: "Truces" };

class Dossier {
  constructor(page) {
    this.page = page;
    this.facts = html("div");
    this.ties = html("div");
  }

  show({ frame, land: number }) {
    const { page } = this;
    const land = page.game.lands[number];
    if (land !== this.land || land.name !== this.name) {
      Object.assign(this, { land, name: land.name });
      this.charts = new Charts([land], page);
      const name = html("h2", {}, swatch(land.colour), land.name);
      const heading = html("div", { class: "heading" }, name, closeButton("Choose no land", () => page.choose(0)));
      byId("dossier").replaceChildren(heading, this.facts, this.charts.node, this.ties);
    }
    this.charts.show(frame);
    const [isAlive, hasFigures] = [land.alive.at(frame), page.game.hasFigures(frame)];
    this.facts.replaceChildren(...(isAlive ? [...this.#figures(frame), ...(hasFigures ? this.#goodsAndTroops(frame) : []), ...this.#fields(frame), ...this.#plan(frame)] : this.#absence(frame)), ...this.#why(frame));
    this.ties.replaceChildren(...(isAlive ? [...this.#treaties(frame), ...this.#bonds(frame), ...this.#titles(frame), ...this.#assets(frame), ...(hasFigures ? this.#opinions(frame) : [])] : []));
  }

  #why(frame) {
    const { land, page: { game } } = this;
    const hasPlayed = frame > 0 && frame <= game.last && land.alive.at(frame - 1);
    return hasPlayed ? section("Why it acted so in this turn", [whyNode(this.page, land, null, frame)]) : [];
  }

  #titles(frame) {
    const { land: { number }, page: { game } } = this;
    const names = (test) => {
      const found = game.provinces.filter(test).map((province) => province.name);
      return found.length ? [html("p", {}, listed(found))] : [];
    };
    return [
      ...section("Occupies", names((province) => province.occupiedFrom.at(frame) && province.owner.at(frame) === number)),
      ...section("Occupied by its enemies", names((province) => province.occupiedFrom.at(frame) === number)),
      ...section("Claims", names((province) => game.claimants(province, frame).includes(this.land))),
    ];
  }

  #absence(frame) {
    const { land, page } = this;
    const isBorn = land.names.frames[0] <= frame;
    const own = page.game.events.filter((event) => event.land === land.number);
    const fall = own.findLast((event) => event.type === "land_destroyed" && event.frame <= frame);
    const rise = own.find((event) => event.type === "land_founded" && event.frame > frame);
    const buttons = [fall, rise].filter(Boolean).map((event) => eventButton(event, page));
    return section(isBorn ? "Fallen" : "Not yet founded", buttons);
  }

  #goodsAndTroops(frame) {
    const { land, page: { game } } = this;
    const amount = (part, name) => game.detail(land, part, name)?.track.at(frame) ?? 0;
    const goods = game.views.filter(([, part]) => part === "stocks").map(([, , name]) =>
      pairRow([name, `${grouped(amount("stocks", name))} (${signed(amount("balance", name))} a turn)`]));
    const troops = game.details(land, "units", frame).map(([kind, count]) => pairRow([kind, grouped(count)]));
    return [...section("Goods", goods), ...section("Troops", troops)];
  }

  #fields(frame) {
    const { land, page, page: { game } } = this;
    return [
      ...section("Particulars", game.details(land, "fields", frame).map(pairRow)),
      ...section("Score from mods", game.details(land, "score", frame).map(pairRow)),
      ...section("Put to it", game.questionsFor(land.number, frame).map((event) => eventButton(event, page))),
    ];
  }

  #assets(frame) {
    const { land, page: { game } } = this;
    const levels = new Map();
    for (const province of game.provinces.filter((province) => province.owner.at(frame) === land.number)) {
      for (const [name, level] of game.details(province, "buildings", frame)) levels.set(name, (levels.get(name) ?? 0) + Number(level));
    }
    return [
      ...section("Modifiers", game.details(land, "modifiers", frame).map(pairRow)),
      ...section("Buildings", [...levels].sort().map(([name, sum]) => pairRow([name, grouped(sum)]))),
    ];
  }

  #figures(frame) {
    const { land, page: { game } } = this;
    if (!game.hasFigures(frame)) return [html("p", {}, `${counted(land.provinces.at(frame), "province")}. The save holds no other figures of this turn.`)];
    const ranking = game.ranking(frame);
    const ruler = land.number === game.player ? "The player" : `AI: ${game.words[land.ais.at(frame)]}`;
    const weariness = land.weariness.at(frame) ? ` · weariness ${land.weariness.at(frame)}` : "";
    const figure = (name) =>
      html("div", { title: grouped(land[name].at(frame)) }, html("b", {}, brief(land[name].at(frame))), name === "provinces" && land.provinces.at(frame) === 1 ? "province" : name);
    return [
      html("p", { class: "faint" }, `${ruler} · ranked ${ranking.indexOf(land) + 1} of ${ranking.length} · reputation ${signed(land.reputation.at(frame))}${weariness}`),
      html("div", { class: "figures" }, ["score", "provinces", "population", "army", "gold"].map(figure)),
    ];
  }

  #plan(frame) {
    const { plans } = this.land;
    if (!plans.some((event) => event.type === "strategy_changed")) return [];
    const plan = plans[countWhile(plans, (event) => event.frame <= frame) - 1];
    const isUnderWay = plan?.type === "strategy_changed" && plan.kind !== "idle";
    return section("Plan", [isUnderWay ? eventButton(plan, this.page) : html("p", { class: "faint" }, "None announced.")]);
  }

  #treaties(frame) {
    const { page, page: { game } } = this;
    const sinceWhen = (track) => (game.firstFigures && track.since(frame) === game.firstFigures ? "" : track.since(frame) ? `since turn ${game.start + track.since(frame)}` : "from the start");
    const byState = new Map(Object.keys(TREATY_HEADINGS).map((state) => [state, []]));
    for (const [other, track] of [...this.land.relations].sort(([a], [b]) => a - b)) {
      const state = game.words[track.at(frame)];
      if (!state) continue;
      const [ours, theirs] = [this.land, game.lands[other]].map((land) => land.overlord.at(frame));
      const rank = ours === other ? "its overlord, " : theirs === this.land.number ? "its vassal, " : "";
      const score = state === "war" && game.hasFigures(frame) ? `war score ${signed(game.warScore(this.land.number, other, frame))}, ` : "";
      const line = row(landButton(game.lands[other], page), faint(score + rank + sinceWhen(track)));
      byState.set(state, [...(byState.get(state) ?? []), line]);
    }
    for (const { other, word, track } of this.land.treaties.filter((treaty) => treaty.track.at(frame))) {
      const until = track.at(frame) > 0 ? `, until ${game.start + track.at(frame) - 1}` : "";
      const line = row(landButton(game.lands[other], page), faint(sinceWhen(track) + until));
      byState.set(word, [...(byState.get(word) ?? []), line]);
    }
    const lines = [...byState].flatMap(([state, rows]) => section(Object.hasOwn(TREATY_HEADINGS, state) ? TREATY_HEADINGS[state] : spelledOut(state), rows));
    return lines.length ? lines : section("Wars and treaties", [html("p", { class: "faint" }, "None.")]);
  }

  #bonds(frame) {
    const { land, page, page: { game } } = this;
    const bound = (bond, heading, headingIfOurs) => {
      const theirs = game.boundTo(land, bond, frame);
      const ours = game.lands.filter((other) => game.boundTo(other, bond, frame).includes(land));
      const listed = (lands) => (lands.length ? [html("div", { class: "lands" }, lands.map((other) => landButton(other, page)))] : []);
      return [...section(heading, listed(theirs)), ...section(headingIfOurs, listed(ours))];
    };
    return [
      ...bound("guarantee", "Guaranteed by", "Guarantees"),
      ...bound("coalition", "The coalition against it", "In a coalition against"),
    ];
  }

  #opinions(frame) {
    const lines = this.page.game.opinionsOf(this.land, frame).map(({ other, sum, reasons }) => {
      const why = reasons.map(([label, value]) => `${label.replaceAll("_", " ")} ${signed(value)}`).join(", ");
      const total = html("b", { class: sum < 0 ? "bad" : "good" }, signed(sum));
      return html("div", { class: "opinion" }, row(landButton(other, this.page), total), html("div", { class: "reasons" }, why));
    });
    return section("Opinions", lines.length ? lines : [html("p", { class: "faint" }, "It holds nothing for or against anyone.")]);
  }
}
