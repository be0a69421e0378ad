// The chosen land: its figures, goods, fields, plan, wars, treaties, modifiers and opinions.

const RELATION_HEADINGS = new Map(Object.entries({ war: "At war with", alliance: "Allies", pact: "Pacts", truce: "Truces" }));

const landButton = (land) => button("land", [swatch(land.colour), land.name], () => page.choose(land.number), { "data-key": `land-${land.number}` });
const landButtons = (lands) => lands.length > 0 && div("lands", lands.map(landButton));

class Dossier {
  facts = html("div");
  ties = html("div");

  show({ frame, land: number }) {
    const { game } = page;
    const land = game.lands[number];
    if (land !== this.land || land.name !== this.name) {
      Object.assign(this, { land, name: land.name, charts: landCharts([land]) });
      const heading = div("heading", html("h2", {}, swatch(land.colour), land.name), closeButton("Choose no land", () => page.choose(0)));
      fill(byId("dossier"), heading, this.facts, this.charts.node, this.ties);
    }
    this.charts.show(frame);
    const [isAlive, hasPlayed] = [land.alive.at(frame) > 0, frame > 0 && frame <= game.last && land.alive.at(frame - 1) > 0];
    fill(this.facts,
      isAlive ? this.#facts(game, land, frame) : this.#absence(game, land, frame),
      hasPlayed && section("Why it acted so in this turn", whyNode(land, null, frame)));
    fill(this.ties, isAlive && this.#ties(game, land, frame));
  }

  #absence(game, land, frame) {
    const own = game.events.filter((event) => event.land === land.number);
    const fall = own.findLast((event) => event.type === "land_destroyed" && event.frame <= frame);
    const rise = own.find((event) => event.type === "land_founded" && event.frame > frame);
    return section(isBorn(land, frame) ? "Fallen" : "Not yet founded", fall && eventButton(fall), rise && eventButton(rise));
  }

  #facts(game, land, frame) {
    const amount = (part, name) => game.detail(land, part, name)?.track.at(frame) ?? 0;
    const stock = ({ name }) => pairRow([name, `${grouped(amount("stocks", name))} (${signed(amount("balance", name))} a turn)`]);
    const plans = game.events.filter((event) => event.land === land.number && ["strategy_changed", "land_destroyed"].includes(event.type));
    // A land's plan ends with the land.
    const plan = plans.findLast((event) => event.frame <= frame);
    const isUnderWay = plan?.type === "strategy_changed" && plan.kind !== "idle";
    return [
      this.#figures(game, land, frame),
      game.hasFigures(frame) && section("Goods", game.views.filter((view) => view.section === "stocks").map(stock)),
      section("Troops", game.details(land, "units", frame).map(([kind, count]) => pairRow([kind, grouped(count)]))),
      section("Particulars", game.details(land, "fields", frame).map(pairRow)),
      section("Score from mods", game.details(land, "score", frame).map(pairRow)),
      section("Put to it", game.questionsFor(land.number, frame).map((event) => eventButton(event))),
      plans.some((event) => event.type === "strategy_changed") && section("Plan", isUnderWay ? eventButton(plan) : remark("None announced.")),
    ];
  }

  #figures(game, land, frame) {
    const now = (figure) => land[figure].at(frame);
    if (!game.hasFigures(frame)) return paragraph(`${counted(now("provinces"), "province")}. The save holds no other figures of this turn.`);
    const ranking = game.ranking(frame);
    const standing = [
      land.number === game.player ? "The player" : `AI: ${game.words[now("ais")]}`,
      `ranked ${ranking.indexOf(land) + 1} of ${ranking.length}`,
      `reputation ${signed(now("reputation"))}`,
      now("weariness") > 0 && `weariness ${now("weariness")}`,
    ];
    const large = (figure) =>
      html("div", { title: grouped(now(figure)) }, bold(brief(now(figure))), figure === "provinces" && now(figure) === 1 ? "province" : figure);
    return [remark(present(standing).join(" · ")), div("figures", ["score", "provinces", "population", "army", "gold"].map(large))];
  }

  #ties(game, land, frame) {
    const held = game.provinces.filter((province) => province.owner.at(frame) === land.number);
    const named = (provinces) => provinces.length > 0 && paragraph(listed(provinces.map((province) => province.name)));
    const buildings = groupedBy(held.flatMap((province) => game.details(province, "buildings", frame)), ([name]) => name);
    const pledged = (bond, heading, headingIfOurs) => [
      section(heading, landButtons(game.boundTo(land, bond, frame))),
      section(headingIfOurs, landButtons(game.lands.filter((other) => game.boundTo(other, bond, frame).includes(land)))),
    ];
    return [
      this.#treaties(game, land, frame),
      pledged("guarantee", "Guaranteed by", "Guarantees"),
      pledged("coalition", "The coalition against it", "In a coalition against"),
      section("Occupies", named(held.filter((province) => province.occupiedFrom.at(frame)))),
      section("Occupied by its enemies", named(game.provinces.filter((province) => province.occupiedFrom.at(frame) === land.number))),
      section("Claims", named(game.provinces.filter((province) => game.claimants(province, frame).includes(land)))),
      section("Modifiers", game.details(land, "modifiers", frame).map(pairRow)),
      section("Buildings", buildings.sort().map(([name, levels]) => pairRow([name, grouped(total(levels, ([, level]) => level))]))),
      game.hasFigures(frame) && section("Opinions", this.#opinions(game, land, frame)),
    ];
  }

  #treaties(game, land, frame) {
    const since = (track) => {
      const began = track.since(frame);
      return !began ? "from the start" : began === game.firstFigures ? "" : `since turn ${game.start + began}`;
    };
    const relations = [...land.relations].filter(([, track]) => track.at(frame)).sort(([a], [b]) => a - b).map(([other, track]) => {
      const kind = game.words[track.at(frame)];
      const rank = land.overlord.at(frame) === other ? "its overlord, " : game.lands[other].overlord.at(frame) === land.number ? "its vassal, " : "";
      const score = kind === "war" && game.hasFigures(frame) ? `war score ${signed(game.warScore(land.number, other, frame))}, ` : "";
      return { kind, other, words: score + rank + since(track) };
    });
    const treaties = current(land.treaties, frame).map(({ other, word, track }) => (
      { kind: word, other, words: since(track) + (track.at(frame) > 0 ? `, until ${game.start + track.at(frame) - 1}` : "") }
    ));
    const all = [...relations, ...treaties];
    if (!all.length) return section("Wars and treaties", remark("None."));
    const line = ({ other, words }) => div("row", landButton(game.lands[other]), faint(words));
    return [...new Set([...RELATION_HEADINGS.keys(), ...all.map(({ kind }) => kind)])].map((kind) =>
      section(RELATION_HEADINGS.get(kind) ?? spelledOut(kind), all.filter((tie) => tie.kind === kind).map(line)));
  }

  /** The strongest feeling first. Each is the sum of its reasons. */
  #opinions(game, land, frame) {
    const strongestFirst = (a, b) => Math.abs(b.value) - Math.abs(a.value);
    const all = current(land.opinions, frame).map(({ other, word, track }) => ({ other, word, value: track.at(frame) }));
    if (!all.length) return remark("It holds nothing for or against anyone.");
    const opinions = groupedBy(all, ({ other }) => other).map(([other, reasons]) => ({ other, reasons, value: total(reasons, ({ value }) => value) }));
    const worded = ({ word, value }) => `${word.replaceAll("_", " ")} ${signed(value)}`;
    return opinions.sort(strongestFirst).map(({ other, reasons, value }) =>
      div("opinion", div("row", landButton(game.lands[other]), goodOrBad(value)), div("reasons", reasons.sort(strongestFirst).map(worded).join(", "))));
  }
}
