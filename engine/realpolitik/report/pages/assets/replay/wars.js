// The list of wars, and the story of the chosen one.

const MOST_WARS = 100;
const MOST_IN_STORY = 6;
const WAR_ORDERS = { time: "All", losses: "Bloodiest", now: "This turn" };
const GROUNDS = { ultimatum: "A refused ultimatum", claim: "A claim", coalition: "A coalition", revolt: "A revolt", edit: "Begun by the scenario or a mod" };

function warName(war, game) {
  const side = (leader, number) => {
    const others = war.members.filter((member) => member.side === number && member.land !== leader).map((member) => game.nameAt(member.land, war.from));
    return [game.nameAt(leader, war.from), ...(others.length > 1 ? [`${others.length} more`] : others)].join(" and ");
  };
  return `${side(war.attacker, 1)} against ${side(war.defender, 2)}`;
}

function warSpan({ from, to, isOver }, { start }) {
  if (!isOver) return from ? `since turn ${start + from}` : "from the start";
  return from === to ? `turn ${start + to}` : `${from ? `turns ${start + from}` : "from the start"} to ${start + to}`;
}

const isFew = (places) => places.length <= 2;
const provinceNames = (places, game) => listed(places.map((number) => game.provinces[number].name));

/** What changed for good, the weightiest first. Each has its `words`, and may have `places`, a `reason` and an `event`. */
function warOutcome(war, game) {
  const name = (land) => game.nameAt(land, war.to);
  const fallen = war.part("ends").filter((event) => event.type === "land_destroyed").map((event) => event.land);
  const terms = (...types) => war.part("terms").filter(({ type }) => types.includes(type)).map((event) => ({ words: event.text, event }));
  const isFree = war.isOver && war.rebel && !fallen.includes(war.rebel) && !game.lands[war.rebel].overlord.at(war.to);
  const gains = [...war.gains].sort((a, b) => b.places.length - a.places.length);
  return [
    ...(isFree ? [{ words: `${name(war.rebel)} wins its independence.` }] : []),
    ...(fallen.length ? [{ words: `${listed(fallen.map(name))} ${fallen.length > 1 ? "fall" : "falls"}.` }] : []),
    ...terms("vassal_submitted"),
    ...gains.map((gain) => ({ ...gain, words: `${name(gain.taker)} gains ${isFew(gain.places) ? provinceNames(gain.places, game) : counted(gain.places.length, "province")} from ${name(gain.giver)}.` })),
    ...terms("indemnity_paid"),
    ...war.payments.map(([giver, taker, what]) => ({ words: `${name(giver)} pays ${name(taker)} ${game.words[what]}.` })),
    ...terms("share_denied"),
  ];
}

function warButton(war, page) {
  const { game } = page;
  const outcome = warOutcome(war, game)[0]?.words ?? (war.isOver ? "Nothing changes hands." : "");
  const share = (frame) => (100 * frame) / (page.last || 1);
  return html(
    "button",
    { class: "war-row", "data-war": war.id, "data-key": `war-${war.id}`, click: () => page.chooseWar(war) },
    html("b", {}, warName(war, game)),
    faint([spelledOut(warSpan(war, game)), war.losses && `${brief(war.losses)} troops lost`, outcome.slice(0, -1)].filter(Boolean).join(" · ")),
    html("span", { class: "extent" }, html("span", { style: `left: ${share(war.from)}%; width: ${share(war.to - war.from)}%` })),
  );
}

class Wars {
  order = "time";

  constructor(page) {
    this.page = page;
    this.node = byId("war-stories");
  }

  show({ war, land, frame }) {
    const key = war || `${land} ${this.order} ${this.order === "now" && frame}`;
    if (key !== this.key) {
      this.key = key;
      this.cursor = null;
      this.node.replaceChildren(...(war ? this.#story(this.page.game.war(war)) : this.#list(land, frame)).flat().filter(Boolean));
      this.node.scrollTop = 0;
    }
    this.cursor?.(frame);
    for (const row of this.node.querySelectorAll(".war-row")) {
      const { from, to } = this.page.game.war(Number(row.dataset.war));
      row.classList.toggle("now", from <= frame && frame <= to);
    }
    for (const row of this.node.querySelectorAll(".event")) markEvent(row, this.page);
  }

  #list(land, frame) {
    const { page, page: { game } } = this;
    const theirs = game.wars.filter((war) => !land || war.members.some((member) => member.land === land));
    const wars = theirs.filter(({ from, to }) => this.order !== "now" || (from <= frame && frame <= to));
    if (this.order === "losses") wars.sort((a, b) => b.losses - a.losses);
    const choose = (order) => () => {
      this.order = order;
      keepingFocus(() => this.show(page.state));
    };
    const whose = land ? ` of ${game.lands[land].name}` : "";
    const orders = Object.entries(WAR_ORDERS).map(([order, words]) =>
      html("button", { class: "link", "data-key": `order-${order}`, "aria-pressed": order === this.order, click: choose(order) }, words));
    return [
      html("div", { class: "heading" }, html("h3", {}, counted(wars.length, "war") + whose), theirs.length > 1 && html("nav", {}, orders)),
      folded(wars, MOST_WARS, (war) => warButton(war, page)),
    ];
  }

  #story(war) {
    const { page, page: { game } } = this;
    const told = (part, most = MOST_IN_STORY) => folded(war.part(part), most, (event) => eventButton(event, page));
    const part = (id, heading, lines) => lines.length > 0 && html("div", { id: `war-${id}` }, section(heading, lines));
    const close = closeButton("All wars", () => {
      page.change({ war: 0, event: 0 });
      this.node.querySelector(`[data-war="${war.id}"]`)?.focus();
    });
    const ground = game.words[war.ground];
    const goal = war.province ? game.provinces[war.province].name : spelledOut(game.words[war.goal]);
    const outcome = warOutcome(war, game).map(({ words, places, reason, event }) => {
      const remarks = [reason, places && !isFew(places) && provinceNames(places, game)].filter(Boolean);
      const lines = [words, remarks.map((remark) => html("small", {}, asSentence(remark)))];
      return event ? html("button", { class: "share", "data-key": `share-${event.id}`, click: () => page.goTo(event, page.state.side, places) }, lines) : html("p", {}, lines);
    });
    if (!outcome.length) outcome.push(html("p", {}, war.isOver ? "Nothing changes hands." : "Nothing has changed hands for good."));
    const facts = [
      ["ground", GROUNDS[ground] ?? (ground ? spelledOut(ground) : "None")],
      ["goal", goal],
      ["losses", war.losses ? `${counted(war.losses, "troop")} in ${counted(war.part("battles").length, "battle")}` : "None"],
    ];
    return [
      html("div", { class: "heading" }, html("h2", {}, warName(war, game)), close),
      html("p", { class: "faint" }, spelledOut(warSpan(war, game)), !war.isOver && ", and still fought at the end"),
      html("div", { id: "war-facts" }, facts.map(pairRow)),
      part("score", "Score", this.#score(war)),
      part("sides", "Sides and losses", [html("div", { class: "sides" }, [1, 2].map((side) => this.#side(war, side)))]),
      part("outcome", war.isOver ? "The settlement" : "So far", [...outcome, war.gains.length > 0 && html("button", { class: "link", click: () => page.chooseWar(war, war.to) }, "Show it on the map")]),
      part("crisis", "How it began", [...told("crisis", 12), ...told("declared")]),
      part("joined", "Who joined", told("joined", 2 * MOST_IN_STORY)),
      part("refused", "Who refused", told("refused")),
      part("turns", "Turning points", told("turns")),
      part("talks", "Peace refused", told("talks", 2)),
      part("ends", "How it ended", told("ends")),
      part("battles", "Battles", told("battles", 0)),
      part("moves", "Provinces taken and given", told("moves", 0)),
    ];
  }

  #side(war, side) {
    const members = war.members.filter((member) => member.side === side);
    const line = ({ land, losses }) => row(landButton({ ...this.page.game.lands[land], colour: memberColour(war, { land, side }) }, this.page), losses !== null && html("span", { class: "faint", title: grouped(losses) }, brief(losses)));
    return html("div", {}, faint(side === 1 ? "Attackers" : "Defenders"), folded(members, 2 * MOST_IN_STORY, line));
  }

  /** Above the line the attackers lead. */
  #score(war) {
    const { page, page: { game } } = this;
    const frames = Array.from({ length: war.to - war.from + 1 }, (_, at) => war.from + at).filter((frame) => game.hasFigures(frame) || (war.isOver && frame === war.to));
    if (!frames.length) return [];
    const scores = frames.map((frame) => game.scoreOf(war, frame));
    if (frames.length < 2) return [html("p", {}, `${signed(scores[0])} for the attackers.`)];
    const reach = [10, 25, 50, 100].find((limit) => scores.every((score) => Math.abs(score) <= limit));
    const x = (frame) => PLOT.left + (PLOT.width * (frame - war.from)) / (war.to - war.from);
    const y = (score) => 56 - (40 * score) / reach;
    const area = (limit, side) => {
      const d = `M${x(frames[0])} ${y(0)}${frames.map((frame, at) => `L${x(frame)} ${y(limit(0, scores[at]))}`).join("")}V${y(0)}z`;
      return svg("path", { d, fill: SIDE_COLOURS[side], "fill-opacity": 0.6, stroke: SIDE_COLOURS[side] });
    };
    const grid = [reach, 0, -reach].flatMap((score) => [
      svg("line", { class: "grid", x1: x(war.from), x2: x(war.to), y1: y(score), y2: y(score) }),
      svg("text", { x: PLOT.left - 5, y: y(score) + 4, "text-anchor": "end" }, signed(score)),
    ]);
    const words = [
      svg("text", { x: x((war.from + war.to) / 2), y: y(reach) - 5, "text-anchor": "middle" }, "Attackers lead"),
      svg("text", { x: x((war.from + war.to) / 2), y: 109, "text-anchor": "middle" }, "Defenders lead"),
      svg("text", { x: x(war.from), y: 109 }, game.start + war.from),
      svg("text", { x: x(war.to), y: 109, "text-anchor": "end" }, game.start + war.to),
    ];
    const [cursor, now] = [svg("line", { class: "cursor", y1: y(reach), y2: y(-reach) }), html("p", { class: "faint" })];
    this.cursor = (frame) => {
      const within = clamp(frame, frames[0], war.to);
      cursor.setAttribute("transform", `translate(${x(within)})`);
      now.textContent = `${signed(game.scoreOf(war, within))} for the attackers in turn ${game.start + within}.`;
    };
    const click = (event) => page.seek(war.from + Math.round(clamp(shareOfPlot(event), 0, 1) * (war.to - war.from)));
    const attributes = { class: "chart", viewBox: `0 0 ${CHART_WIDTH} 112`, role: "img", "aria-label": "The war score by turn", click };
    return [svg("svg", attributes, grid, area(Math.max, 1), area(Math.min, 2), words, cursor), now];
  }
}
