// Provinces, army and gold over time, for one land or several.

const CHARTED = ["provinces", "army", "gold"];
const PLOT = { left: 36, width: 294, top: 6, height: 62 };
const CHART_WIDTH = PLOT.left + PLOT.width + 2;
const MOST_POINTS = 600;

const lineColour = (land) => blend(land.colour, "#000000", 0.22);

/** How far across a chart a click was, from 0 to 1. */
function shareOfPlot({ clientX, currentTarget }) {
  const box = currentTarget.getBoundingClientRect();
  return (((clientX - box.left) * CHART_WIDTH) / box.width - PLOT.left) / PLOT.width;
}

class Charts {
  cursors = [];

  constructor(lands, page) {
    this.page = page;
    const charts = CHARTED.flatMap((figure) => [html("h3", {}, figure), this.#chart(figure, lands)]);
    this.node = html("div", {}, charts);
  }

  #x(frame) {
    return PLOT.left + (PLOT.width * frame) / (this.page.game.last || 1);
  }

  #chart(figure, lands) {
    const { start, last } = this.page.game;
    const step = roundStep(Math.max(...lands.map((land) => land[figure].peak)) / 3);
    const levels = Math.max(1, ...lands.map((land) => Math.ceil(land[figure].peak / step)));
    const y = (value) => PLOT.top + PLOT.height * (1 - value / (step * levels));
    const grid = Array.from({ length: levels + 1 }, (_, at) => at * step).flatMap((value) => [
      svg("line", { class: "grid", x1: this.#x(0), x2: PLOT.left + PLOT.width, y1: y(value), y2: y(value) }),
      svg("text", { x: PLOT.left - 5, y: y(value) + 4, "text-anchor": "end" }, brief(value)),
    ]);
    const count = Math.min(last, MOST_POINTS);
    const frames = Array.from({ length: count + 1 }, (_, at) => Math.round((at * last) / (count || 1)));
    const known = frames.filter((frame) => figure === "provinces" || this.page.game.hasFigures(frame));
    const lines = lands.map((land) => {
      const points = known.map((frame) => `${this.#x(frame).toFixed(1)},${y(land[figure].at(frame)).toFixed(1)}`);
      return svg("polyline", { points: points.join(" "), stroke: lineColour(land) }, svg("title", {}, land.name));
    });
    const ends = [[0, "start"], [last, "end"]].map(([frame, anchor]) =>
      svg("text", { x: this.#x(frame), y: y(0) + 13, "text-anchor": anchor }, start + frame));
    const cursor = svg("line", { class: "cursor", y1: 0, y2: y(0) });
    this.cursors.push(cursor);
    const click = (event) => this.page.seek(Math.round(shareOfPlot(event) * last));
    const attributes = { class: "chart", viewBox: `0 0 ${CHART_WIDTH} ${y(0) + 14}`, role: "img", "aria-label": `${figure} by turn`, click };
    return svg("svg", attributes, grid, ends, lines, cursor);
  }

  show(frame) {
    for (const cursor of this.cursors) cursor.setAttribute("transform", `translate(${this.#x(frame)})`);
  }
}
