// All lands side by side: charts of the greatest, and the table.

const GREAT_POWERS = 6;
const MOST_RANKED = 250;
const RANKED_BY = ["score", ...CHARTED];

class Standings {
  key = div("key");
  table = html("div");

  show({ frame }) {
    const { game } = page;
    if (!this.charts) {
      this.great = game.lands.filter(Boolean).sort((a, b) => b.score.peak - a.score.peak).slice(0, GREAT_POWERS);
      this.charts = landCharts(this.great);
      fill(byId("standings"), this.key, this.charts.node, this.table);
    }
    this.charts.show(frame);
    const living = game.ranking(frame);
    const fallen = game.lands.filter((land) => isBorn(land, frame)).length - living.length;
    const cell = (value) => html("td", { title: grouped(value) }, (value < 1e4 ? grouped : brief)(value));
    const row = (land) => [landButton(land), ...RANKED_BY.map((figure) => (game.knows(figure, frame) ? cell(land[figure].at(frame)) : "?"))];
    fill(this.key, this.great.map(landButton));
    fill(this.table,
      table(["Land", ...RANKED_BY.map(spelledOut)], living.slice(0, MOST_RANKED).map(row)),
      living.length > MOST_RANKED && remark(`And ${counted(living.length - MOST_RANKED, "smaller land")}.`),
      fallen > 0 && remark(`${counted(fallen, "land")} fell.`));
  }
}
