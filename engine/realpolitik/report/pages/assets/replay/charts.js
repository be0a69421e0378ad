// Figures over time: the provinces, army and gold of lands, and the score of a war.

const CHARTED = ["provinces", "army", "gold"];
const PLOT = { left: 36, width: 294 };
const CHART_WIDTH = PLOT.left + PLOT.width + 2;
const MOST_POINTS = 600;

/** Across, it goes `from` one frame `to` another, and up through the `levels`, which are `worded`. A click goes to that turn. */
function chart({ label, from, to, levels, worded, top, height }, draw) {
  const [x, bottom] = [(frame) => PLOT.left + (PLOT.width * (frame - from)) / (to - from || 1), top + height];
  const y = (value) => bottom - (height * (value - levels[0])) / (levels.at(-1) - levels[0]);
  const grid = levels.map((level) => [
    svg("line", { class: "grid", x1: PLOT.left, x2: PLOT.left + PLOT.width, y1: y(level), y2: y(level) }),
    chartText(PLOT.left - 5, y(level) + 4, "end", worded(level)),
  ]);
  const ends = [chartText(x(from), bottom + 13, "start", page.game.start + from), chartText(x(to), bottom + 13, "end", page.game.start + to)];
  const cursor = svg("line", { class: "cursor", y1: top, y2: bottom });
  const click = ({ clientX, currentTarget }) => {
    const box = currentTarget.getBoundingClientRect();
    const share = (((clientX - box.left) * CHART_WIDTH) / box.width - PLOT.left) / PLOT.width;
    page.seek(from + Math.round(clamp(share, 0, 1) * (to - from)));
  };
  const attributes = { class: "chart", viewBox: `0 0 ${CHART_WIDTH} ${bottom + 14}`, role: "img", "aria-label": label, click };
  return { node: svg("svg", attributes, grid, ends, draw(x, y), cursor), show: (frame) => cursor.setAttribute("transform", `translate(${x(frame)})`) };
}

const chartText = (x, y, anchor, words) => svg("text", { x, y, "text-anchor": anchor }, words);

function figureChart(figure, lands) {
  const { game } = page;
  const peak = Math.max(...lands.map((land) => land[figure].peak));
  const step = roundStep(peak / 3);
  const levels = range(1 + Math.max(1, Math.ceil(peak / step))).map((at) => at * step);
  const count = Math.min(game.last, MOST_POINTS);
  const frames = range(count + 1).map((at) => Math.round((at * game.last) / (count || 1))).filter((frame) => game.knows(figure, frame));
  return chart({ label: `${figure} by turn`, from: 0, to: game.last, levels, worded: brief, top: 6, height: 62 }, (x, y) => lands.map((land) => {
    const points = frames.map((frame) => `${x(frame).toFixed(1)},${y(land[figure].at(frame)).toFixed(1)}`);
    return svg("polyline", { points: points.join(" "), stroke: blend(land.colour, "#000000", 0.22) }, svg("title", {}, land.name));
  }));
}

function landCharts(lands) {
  const charts = CHARTED.map((figure) => figureChart(figure, lands));
  return { node: charts.map(({ node }, at) => section(CHARTED[at], node)), show: (frame) => charts.forEach(({ show }) => show(frame)) };
}

/** Above the line the attackers lead. */
function scoreChart(war, frames, scores) {
  const reach = [10, 25, 50, 100].find((limit) => scores.every((score) => Math.abs(score) <= limit));
  const axes = { label: "The war score by turn", from: war.from, to: war.to, levels: [-reach, 0, reach], worded: signed, top: 16, height: 80 };
  return chart(axes, (x, y) => {
    const area = (limit, side) => {
      const d = `M${x(frames[0])} ${y(0)}${frames.map((frame, at) => `L${x(frame)} ${y(limit(0, scores[at]))}`).join("")}V${y(0)}z`;
      return svg("path", { d, fill: SIDE_COLOURS[side], "fill-opacity": 0.6, stroke: SIDE_COLOURS[side] });
    };
    const caption = (height, words) => chartText(x((war.from + war.to) / 2), height, "middle", words);
    return [area(Math.max, ATTACKERS), area(Math.min, DEFENDERS), caption(y(reach) - 5, "Attackers lead"), caption(y(-reach) + 13, "Defenders lead")];
  });
}
