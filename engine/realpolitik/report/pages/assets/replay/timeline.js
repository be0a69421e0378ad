// The scrubber, the wars marked on it, and playing.

class Timeline {
  constructor(page) {
    this.page = page;
    const { last, game: { start } } = page;
    this.scrubber = Object.assign(byId("scrubber"), { min: start, max: start + last });
    this.scrubber.addEventListener("input", () => page.seek(this.scrubber.valueAsNumber - start, "scrubbing"));
    this.scrubber.addEventListener("change", () => page.address.endGesture());
    const step = roundStep(last / 10);
    for (let turn = Math.ceil(start / step) * step; turn <= start + last; turn += step) {
      byId("ticks").append(html("span", { style: `left: ${(100 * (turn - start)) / (last || 1)}%` }, turn));
    }
  }

  show({ frame, land, war, side }) {
    const { game } = this.page;
    const key = [land, war, side].join();
    if (key !== this.key) this.#markWars(land, game.war(war));
    this.key = key;
    this.scrubber.value = game.start + frame;
    byId("turn").textContent = frame ? `Turn ${game.start + frame}` : "Start";
    // With a land chosen, the count is of its own wars, and must not read as the world's.
    const wars = this.wars[frame] ? counted(this.wars[frame], "war") : "";
    byId("wars").textContent = frame > game.last ? "game over" : land ? `in ${wars || "no war"}` : wars || "at peace";
  }

  /** The shading is how many wars are under way, and a line the same for the other history. */
  #markWars(land, chosen) {
    const { game, games, last, comparison } = this.page;
    const counts = games.map((it) => it.warCounts(land));
    this.wars = counts[games.indexOf(game)];
    const begun = game.wars.flatMap((war) => (land ? [...war.part("declared"), ...war.part("joined")].filter((it) => it.land === land || it.other === land) : war.part("declared")));
    this.declarations = [...new Set(begun.map((event) => event.frame))].sort((a, b) => a - b);
    const most = counts.flat().reduce((a, b) => Math.max(a, b), 2);
    const outline = (wars) => `M0 40${wars.map((count, frame) => `H${frame}V${40 - (36 * count) / most}`).join("")}V40`;
    const upright = (kind, x, y1) => svg("line", { class: kind, x1: x, x2: x, y1, y2: 40 });
    const marks = [
      chosen && svg("rect", { class: "chosen-war", x: chosen.from, width: chosen.to - chosen.from || 0.2, y: 0, height: 40 }),
      ...counts.map((it) => svg("path", { class: it === this.wars ? "under-way" : "elsewhere", d: outline(it) })),
      ...this.declarations.map((x) => upright("declared", x, 32)),
      comparison?.parting && upright("parting", comparison.parting, 0),
    ];
    const whose = land ? `${game.lands[land].name}'s wars` : "the wars";
    this.scrubber.title = `The shading counts ${whose} under way${comparison ? ", and the outline those of the other history" : ""}.`;
    byId("war-marks").setAttribute("viewBox", `0 0 ${last || 1} 40`);
    byId("war-marks").replaceChildren(...marks.filter(Boolean));
  }

  seekWar(direction) {
    const { frame } = this.page.state;
    const found = direction > 0 ? this.declarations.find((it) => it > frame) : this.declarations.findLast((it) => it < frame);
    if (found !== undefined) this.page.seek(found);
  }

  get playing() {
    return Boolean(this.timer);
  }

  pause() {
    this.timer = clearTimeout(this.timer);
    byId("play").setAttribute("aria-pressed", false);
  }

  togglePlaying() {
    const { page } = this;
    const stop = (frame) => {
      page.seek(frame, "playing");
      page.address.endGesture();
    };
    if (this.playing) return stop(page.state.frame);
    byId("play").setAttribute("aria-pressed", true);
    const advance = () => {
      const frame = (page.state.frame + 1) % (page.last + 1);
      if (frame === page.last) return stop(frame);
      this.timer = setTimeout(advance, 1000 / byId("speed").value);
      page.change({ frame, event: 0 }, "playing");
    };
    advance();
  }
}
