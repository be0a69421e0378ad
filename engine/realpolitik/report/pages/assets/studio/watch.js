// Watch: another seed, and running until a condition holds.

const luaText = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;

/** The condition that an event of this type happens after that turn. `parties` are the numbers of its `land` and its `other`. */
function happened(type, after, parties = {}) {
  const { lands, start } = page.game;
  const named = Object.entries(parties).map(([role, land]) => land > 0 && `${role} = ${luaText(lands[land].id)}`);
  const filter = present([named, after > start && `after = ${after}`]).join(", ");
  return `happened(${luaText(type)}${filter && `, { ${filter} }`})`;
}

class WatchTools {
  said = byId("watch-said");

  constructor() {
    onSubmit(byId("seed-form"), () => this.#reseed(byId("seed").value));
    byId("next-seed").addEventListener("click", () => this.nextSeed());
    onSubmit(byId("until-form"), () => this.#runUntil(byId("until").value.trim()));
  }

  show(state) {
    const [{ game, turn }, land] = [page, state.land || 1];
    if (game.seed !== this.seed) byId("seed").value = this.seed = game.seed;
    const examples = [
      ...["war_declared", "peace_made", "land_destroyed"].map((type) => happened(type, turn)),
      happened("war_declared", turn, { land }),
      `not land(${luaText(game.lands[land].id)}).alive`,
    ];
    fill(byId("conditions"), examples.map((text) => option(text, "")));
  }

  nextSeed() {
    this.#reseed(String(BigInt(page.game.seed) + 1n));
  }

  #reseed(seed) {
    page.link.act(this.said, "seed", { seed, turn: page.turn });
  }

  /** With no condition, it runs to the end. */
  async #runUntil(when) {
    if (!when) return page.seek(page.end);
    const first = page.turn;
    await page.timeline.runErrand(async (isWanted) => {
      const { turn, holds, isLast } = (await page.link.act(this.said, "until", { when, turn: page.turn })) ?? {};
      if (turn === undefined || !isWanted()) return false;
      page.advance(page.studio.desk && turn === page.lastTurn ? page.last : turn - page.game.start);
      if (holds) say(this.said, turn === first ? "That holds already." : `It comes true in turn ${turn}.`);
      else if (isLast) say(this.said, `It has not come true by turn ${turn}.`);
      return !holds && !isLast;
    });
  }
}
