// The list of wars, and the story of the chosen one.

const MOST_WARS = 100;
const MOST_IN_STORY = 6;
const WAR_ORDERS = { time: "All", losses: "Bloodiest", now: "This turn" };
const GROUNDS = { ultimatum: "A refused ultimatum", claim: "A claim", coalition: "A coalition", revolt: "A revolt", edit: "Begun by the scenario or a mod" };

function warName(war) {
  const name = (land) => page.game.nameAt(land, war.from);
  const named = (leader, side) => {
    const others = war.side(side).filter(({ land }) => land !== leader);
    return name(leader) + (others.length ? ` and ${others.length > 1 ? `${others.length} more` : name(others[0].land)}` : "");
  };
  return `${named(war.attacker, ATTACKERS)} against ${named(war.defender, DEFENDERS)}`;
}

function warSpan({ from, to, isOver }) {
  const { start } = page.game;
  if (!isOver) return from ? `Since turn ${start + from}` : "From the start";
  return from === to ? `Turn ${start + to}` : `${from ? `Turns ${start + from}` : "From the start"} to ${start + to}`;
}

/** What changed for good, the weightiest first. Each has its `words`, and may have `remarks`, `places` and an `event`. */
function warOutcome(war) {
  const { game } = page;
  const name = (land) => game.nameAt(land, war.to);
  const fallen = war.part("ends").filter((event) => event.type === "land_destroyed").map((event) => event.land);
  const terms = (type) => war.part("terms").filter((event) => event.type === type).map((event) => ({ words: event.text, event }));
  const isFree = war.isOver && war.rebel > 0 && !fallen.includes(war.rebel) && !game.lands[war.rebel].overlord.at(war.to);
  const gained = ({ taker, giver, reason, places, event }) => {
    const [names, areMany] = [listed(places.map((number) => game.provinces[number].name)), places.length > 2];
    const words = `${name(taker)} gains ${areMany ? counted(places.length, "province") : names} from ${name(giver)}.`;
    return { words, remarks: present([reason, areMany && names]), places, event };
  };
  return present([
    isFree && { words: `${name(war.rebel)} wins its independence.` },
    fallen.length > 0 && { words: `${listed(fallen.map(name))} ${fallen.length > 1 ? "fall" : "falls"}.` },
    terms("vassal_submitted"),
    [...war.gains].sort((a, b) => b.places.length - a.places.length).map(gained),
    terms("indemnity_paid"),
    war.payments.map(([giver, taker, what]) => ({ words: `${name(giver)} pays ${name(taker)} ${game.words[what]}.` })),
    terms("share_denied"),
  ]);
}

function warButton(war) {
  const outcome = warOutcome(war)[0]?.words.slice(0, -1) ?? (war.isOver && "Nothing changes hands");
  const facts = present([warSpan(war), war.losses > 0 && `${brief(war.losses)} troops lost`, outcome]).join(" · ");
  const share = (frames) => (100 * frames) / (page.last || 1);
  const extent = html("span", { class: "extent" }, html("span", { style: `left: ${share(war.from)}%; width: ${share(war.to - war.from)}%` }));
  return button("war-row", [bold(warName(war)), faint(facts), extent], () => page.chooseWar(war), { "data-war": war.id, "data-key": `war-${war.id}` });
}

class Wars {
  /** It outlives the panel, which the studio makes anew at each turn that it plays. */
  static order = "time";
  node = byId("war-stories");

  show({ war, land, frame }) {
    const key = war || `${land} ${Wars.order} ${Wars.order === "now" && frame}`;
    if (key !== this.key) {
      Object.assign(this, { key, showScore: null });
      fill(this.node, war ? this.#story(page.game.war(war)) : this.#list(land, frame));
      this.node.scrollTop = 0;
    }
    this.showScore?.(frame);
    for (const row of this.node.querySelectorAll(".war-row")) row.classList.toggle("now", page.game.war(Number(row.dataset.war)).spans(frame));
    markEvents(this.node);
  }

  #list(land, frame) {
    const theirs = page.game.wars.filter((war) => !land || war.members.some((member) => member.land === land));
    const wars = theirs.filter((war) => Wars.order !== "now" || war.spans(frame));
    if (Wars.order === "losses") wars.sort((a, b) => b.losses - a.losses);
    const choose = (order) => () => {
      Wars.order = order;
      page.show();
    };
    const orders = Object.entries(WAR_ORDERS).map(([order, words]) =>
      button("link", words, choose(order), { "data-key": `order-${order}`, "aria-pressed": order === Wars.order }));
    const heading = counted(wars.length, "war") + (land ? ` of ${page.game.lands[land].name}` : "");
    const canBeOrdered = theirs.length > 1 || Wars.order !== "time";
    return [div("heading", html("h3", {}, heading), canBeOrdered && html("nav", {}, orders)), folded(wars, MOST_WARS, warButton)];
  }

  #story(war) {
    const { game } = page;
    const told = (name, most = MOST_IN_STORY) => folded(war.part(name), most, eventButton);
    const part = (id, heading, ...lines) => present(lines).length > 0 && html("div", { id: `war-${id}` }, section(heading, lines));
    const close = () => {
      page.change({ war: 0, event: 0 });
      this.node.querySelector(`[data-war="${war.id}"]`)?.focus();
    };
    const ground = game.words[war.ground] || "none";
    const facts = [
      ["ground", Object.hasOwn(GROUNDS, ground) ? GROUNDS[ground] : spelledOut(ground)],
      ["goal", war.province ? game.provinces[war.province].name : spelledOut(game.words[war.goal])],
      ["losses", war.losses ? `${counted(war.losses, "troop")} in ${counted(war.part("battles").length, "battle")}` : "None"],
    ];
    return [
      div("heading", html("h2", {}, warName(war)), closeButton("All wars", close)),
      remark(warSpan(war), !war.isOver && `, and still fought in turn ${game.start + game.last}`),
      html("div", { id: "war-facts" }, facts.map(pairRow)),
      part("score", "Score", this.#score(war)),
      part("sides", "Sides and losses", div("sides", this.#side(war, ATTACKERS, "Attackers"), this.#side(war, DEFENDERS, "Defenders"))),
      part("outcome", war.isOver ? "The settlement" : "So far", this.#outcome(war)),
      part("crisis", "How it began", told("crisis", 12), told("declared")),
      part("joined", "Who joined", told("joined", 2 * MOST_IN_STORY)),
      part("refused", "Who refused", told("refused")),
      part("turns", "Turning points", told("turns")),
      part("talks", "Peace refused", told("talks", 2)),
      part("ends", "How it ended", told("ends")),
      part("battles", "Battles", told("battles", 0)),
      part("moves", "Provinces taken and given", told("moves", 0)),
    ];
  }

  #outcome(war) {
    const shares = warOutcome(war).map(({ words, remarks = [], places, event }) => {
      if (!event) return paragraph(words);
      const lines = [words, remarks.map((text) => html("small", {}, asSentence(text)))];
      return button("share", lines, () => page.goTo(event, page.state.side, places), { "data-key": `share-${event.id}` });
    });
    if (!shares.length) return paragraph(war.isOver ? "Nothing changes hands." : "Nothing has changed hands for good.");
    return [shares, war.gains.length > 0 && button("link", "Show it on the map", () => page.chooseWar(war, war.to))];
  }

  #side(war, side, heading) {
    const line = (member) => div("row",
      landButton({ ...page.game.lands[member.land], colour: memberColour(war, member) }),
      member.losses !== null && html("span", { class: "faint", title: grouped(member.losses) }, brief(member.losses)));
    return html("div", {}, faint(heading), folded(war.side(side), 2 * MOST_IN_STORY, line));
  }

  #score(war) {
    const { game } = page;
    const frames = range(war.to + 1).slice(war.from).filter((frame) => game.hasFigures(frame) || (war.isOver && frame === war.to));
    const scores = frames.map((frame) => war.scoreAt(frame));
    if (frames.length < 2) return scores.map((score) => paragraph(`${signed(score)} for the attackers.`));
    const [{ node, show }, now] = [scoreChart(war, frames, scores), remark()];
    this.showScore = (frame) => {
      const within = clamp(frame, frames[0], war.to);
      show(within);
      now.textContent = `${signed(war.scoreAt(within))} for the attackers in turn ${game.start + within}.`;
    };
    return [node, now];
  }
}
