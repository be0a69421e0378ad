// Watch: another seed, and running until a condition holds. Also what the server has to tell.

const luaText = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;

/** The condition that an event like this one happens. */
function conditionOf(event, game, after = game.start) {
  const parties = ["land", "other"].filter((role) => event[role]).map((role) => `${role} = ${luaText(game.lands[event[role]].id)}`);
  const filter = [...parties, ...(after > game.start ? [`after = ${after}`] : [])];
  return `happened(${luaText(event.type)}${filter.length ? `, { ${filter.join(", ")} }` : ""})`;
}

function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

function say(output, words, isBad = false) {
  output.className = isBad ? "bad" : "";
  output.replaceChildren(...[words].flat());
}

class WatchTools {
  constructor(page) {
    this.page = page;
    this.said = byId("watch-said");
    onSubmit(byId("seed-form"), () => this.#reseed(byId("seed").value));
    byId("next-seed").addEventListener("click", () => this.nextSeed());
    onSubmit(byId("until-form"), () => this.#runUntil(byId("until").value.trim()));
  }

  show({ land }) {
    const { game } = this.page;
    if (game.seed !== this.seed) byId("seed").value = this.seed = game.seed;
    const after = this.page.turn > game.start ? `after = ${this.page.turn}` : "";
    const who = luaText((game.lands[land] ?? game.lands[1]).id);
    const filtered = (type, ...parts) => `happened("${type}"${parts.some(Boolean) ? `, { ${parts.filter(Boolean).join(", ")} }` : ""})`;
    const examples = [
      ...["war_declared", "peace_made", "land_destroyed"].map((type) => filtered(type, after)),
      filtered("war_declared", `land = ${who}`, after),
      `not land(${who}).alive`,
    ];
    byId("conditions").replaceChildren(...examples.map((text) => option(text, "")));
  }

  nextSeed() {
    this.#reseed(String(BigInt(this.page.game.seed) + 1n));
  }

  #reseed(seed) {
    this.page.act(this.said, "seed", { seed, turn: this.page.turn });
  }

  /** With no condition, it runs to the end. */
  async #runUntil(when) {
    const { page, page: { timeline } } = this;
    if (!when) return page.seek(page.end);
    const [first, errand] = [page.turn, timeline.beginErrand()];
    for (let turn = first; timeline.errand === errand; ) {
      const found = await page.act(this.said, "until", { when, turn });
      if (!found) break;
      turn = found.turn;
      page.change({ frame: page.studio.desk && turn === page.lastTurn ? page.last : turn - page.game.start, event: 0 }, "playing");
      if (found.holds) say(this.said, turn === first ? "That holds already." : `It comes true in turn ${turn}.`);
      else if (found.isLast) say(this.said, `It has not come true by turn ${turn}.`);
      if (found.holds || found.isLast) break;
    }
    page.endErrand(errand);
  }
}

class Notices {
  constructor(page) {
    this.page = page;
  }

  showGone(isGone) {
    const { autosave } = this.page.studio;
    if (byId("gone").hidden === !isGone) return;
    byId("gone").hidden = !isGone;
    byId("gone").replaceChildren(
      html("div", { class: "heading" }, html("b", {}, "The studio has stopped")),
      html("p", {}, "You can still look through this history. ", autosave ? ["Your game is saved. To go on: ", commandLine(`realpolitik studio ${shellWord(autosave)}`)] : "To go on, start the studio again."),
    );
  }

  showFault(fault) {
    byId("fault").hidden = !fault;
    if (!fault || JSON.stringify(fault) === this.fault) return;
    this.fault = JSON.stringify(fault);
    byId("fault").replaceChildren(...[
      html("div", { class: "heading" }, html("b", {}, fault.place ? `An error at ${fault.place}` : "An error"), closeButton("Close", () => this.page.link.send("dismiss").catch(() => {}))),
      html("pre", {}, fault.text),
      fault.excerpt && excerptNode(fault.excerpt, 2),
      fault.printed.length > 0 && html("pre", {}, faint("Printed just before:\n"), fault.printed.join("\n")),
      html("p", { class: "faint" }, "The map shows the last good history. Mend the file and save it, and the game is played again."),
    ].filter(Boolean));
  }

  showReplay({ isReloading, fault }) {
    const { page, page: { studio: { parting, replays } } } = this;
    const close = closeButton("Close", () => {
      this.closed = replays;
      byId("replayed").hidden = true;
    });
    const key = JSON.stringify([isReloading, parting, replays]);
    byId("replayed").hidden = !isReloading && (Boolean(fault) || !parting || this.closed === replays);
    if (key === this.key || byId("replayed").hidden) return;
    this.key = key;
    const words = isReloading ? ["Playing it again…"] : ["Played again. ", ...partingWords(page)];
    byId("replayed").replaceChildren(html("div", { class: "heading" }, html("span", {}, words), close));
  }
}

/** Where the history that was played again leaves the one before. */
function partingWords(page) {
  const { game, studio: { parting: { frame, figures, compared } } } = page;
  const link = (at) => html("button", { class: "link", click: () => page.seek(at) }, at ? `turn ${game.start + at}` : "the start");
  if (frame !== null) return ["History parts at ", link(frame), "."];
  const same = compared ? `The events are the same up to turn ${game.start + compared}` : "No turn has been played yet";
  return figures === null ? [`${same}.`] : [`${same}, but gold or troops differ from `, link(figures), "."];
}
