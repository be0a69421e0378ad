// The scrubber, the wars marked on it, and playing.

class Timeline {
  scrubber = byId("scrubber");

  constructor() {
    this.scrubber.addEventListener("input", () => page.seek(this.scrubber.valueAsNumber - page.game.start, "scrubbing"));
    this.scrubber.addEventListener("change", () => page.address.endGesture());
  }

  #markTurns() {
    const { end, game: { start } } = page;
    Object.assign(this.scrubber, { min: start, max: start + end });
    const step = roundStep(end / 10);
    byId("ticks").replaceChildren();
    for (let turn = Math.ceil(start / step) * step; turn <= start + end; turn += step) {
      byId("ticks").append(html("span", { style: `left: ${(100 * (turn - start)) / (end || 1)}%` }, turn));
    }
  }

  show({ frame, land, war }) {
    const { game } = page;
    const key = [land, war].join();
    if (game !== this.game) this.#markTurns();
    if (game !== this.game || key !== this.key) this.#markWars(land, game.war(war));
    Object.assign(this, { game, key });
    this.scrubber.value = game.start + frame;
    byId("turn").textContent = frame ? `Turn ${game.start + frame}` : "Start";
    // With a land chosen, the count is of its own wars, and must not read as the world's.
    const wars = this.wars[frame] ? counted(this.wars[frame], "war") : "";
    byId("wars").textContent = frame === game.coming ? "your move" : frame > game.last ? "game over" : land ? `in ${wars || "no war"}` : wars || "at peace";
  }

  /** The shading is how many wars are under way, and a line the same for the other history. */
  #markWars(land, chosen) {
    const { game, games, last, end, parting, comparison } = page;
    const counts = games.map((history) => history.warCounts(land));
    this.wars = counts[games.indexOf(game)];
    const isTheirs = (event) => event.land === land || event.other === land;
    const begun = game.wars.flatMap((war) => (land ? [...war.part("declared"), ...war.part("joined")].filter(isTheirs) : war.part("declared")));
    this.declarations = [...new Set(begun.map((event) => event.frame))].sort(ascending);
    const most = counts.flat().reduce((a, b) => Math.max(a, b), 2);
    const outline = (wars) => `M0 40${wars.map((count, frame) => `H${frame}V${40 - (36 * count) / most}`).join("")}V40`;
    const upright = (kind, x, y1) => svg("line", { class: kind, x1: x, x2: x, y1, y2: 40 });
    const whose = land ? `${game.lands[land].name}'s wars` : "the wars";
    this.scrubber.title = `The shading counts ${whose} under way${comparison ? ", and the outline those of the other history" : ""}.`;
    byId("war-marks").setAttribute("viewBox", `0 0 ${end || 1} 40`);
    fill(byId("war-marks"),
      chosen && svg("rect", { class: "chosen-war", x: chosen.from, width: chosen.to - chosen.from || 0.2, y: 0, height: 40 }),
      counts.map((wars) => svg("path", { class: wars === this.wars ? "under-way" : "elsewhere", d: outline(wars) })),
      this.declarations.map((x) => upright("declared", x, 32)),
      parting > 0 && upright("parting", parting, 0),
      end > last && svg("rect", { class: "unplayed", x: last, width: end - last, y: 0, height: 40 }));
  }

  seekWar(direction) {
    const { frame } = page.state;
    const found = direction > 0 ? this.declarations.find((declared) => declared > frame) : this.declarations.findLast((declared) => declared < frame);
    if (found !== undefined) page.seek(found);
  }

  get playing() {
    return Boolean(this.timer || this.errand);
  }

  /** Moves through time in another way, which the play button shows and can pause: by `step`, for as long as that gives true. */
  async runErrand(step) {
    this.pause();
    byId("play").setAttribute("aria-pressed", true);
    const errand = (this.errand = {});
    const isWanted = () => this.errand === errand;
    while (isWanted()) if (!(await step(isWanted)) && isWanted()) this.stop();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = this.errand = null;
    byId("play").setAttribute("aria-pressed", false);
  }

  /** Pauses, and makes all that was played one step for Back. */
  stop() {
    page.seek(page.state.frame, "playing");
    page.address.endGesture();
  }

  togglePlaying() {
    if (this.playing) return this.stop();
    byId("play").setAttribute("aria-pressed", true);
    const advance = async () => {
      this.timer = setTimeout(advance, 1000 / byId("speed").value);
      await page.advance((page.state.frame + 1) % (page.end + 1));
      if (page.state.frame === page.end) this.stop();
    };
    advance();
  }
}
