// The scrubber, the wars marked on it, and playing.

class Timeline {
  constructor(page) {
    this.page = page;
    const { start, last } = page.game;
    this.scrubber = Object.assign(byId("scrubber"), { min: start, max: start + last });
    this.scrubber.addEventListener("input", () => page.seek(this.scrubber.valueAsNumber - start));
    const step = roundStep(last / 10);
    for (let turn = Math.ceil(start / step) * step; turn <= start + last; turn += step) {
      byId("ticks").append(html("span", { style: `left: ${(100 * (turn - start)) / (last || 1)}%` }, turn));
    }
  }

  show({ frame, land }) {
    const { game } = this.page;
    if (land !== this.land) this.#markWars(land);
    this.scrubber.value = game.start + frame;
    byId("turn").textContent = frame ? `Turn ${game.start + frame}` : "Start";
    byId("wars").textContent = this.wars[frame] ? counted(this.wars[frame], "war") : "at peace";
  }

  /** The shading is how many wars are under way, and each stroke is a declaration. */
  #markWars(land) {
    const { game } = this.page;
    this.land = land;
    this.wars = game.warCounts(land);
    const declared = game.events.filter((it) => it.type === "war_declared" && (!land || involves(it, land)));
    this.declarations = [...new Set(declared.map((event) => event.frame))];
    const most = this.wars.reduce((a, b) => Math.max(a, b), 2);
    const outline = this.wars.map((count, frame) => `H${frame}V${40 - (36 * count) / most}`).join("");
    byId("war-marks").setAttribute("viewBox", `0 0 ${game.last || 1} 40`);
    byId("war-marks").replaceChildren(
      svg("path", { class: "under-way", d: `M0 40${outline}V40z` }),
      ...this.declarations.map((x) => svg("line", { class: "declared", x1: x, x2: x, y1: 32, y2: 40 })),
    );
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
    if (this.playing) return page.seek(page.state.frame);
    byId("play").setAttribute("aria-pressed", true);
    const advance = () => {
      const frame = (page.state.frame + 1) % (page.game.last + 1);
      if (frame === page.game.last) return page.seek(frame);
      this.timer = setTimeout(advance, 1000 / byId("speed").value);
      page.change({ frame, event: 0 });
    };
    advance();
  }
}
