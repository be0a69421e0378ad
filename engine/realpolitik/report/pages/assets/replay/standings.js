// All lands side by side: charts of the greatest, and the table.

const GREAT_POWERS = 6;
const MOST_RANKED = 250;

class Standings {
  constructor(page) {
    this.page = page;
    const great = page.game.lands.filter(Boolean).sort((a, b) => b.score.peak - a.score.peak).slice(0, GREAT_POWERS);
    this.charts = new Charts(great, page);
    this.great = great;
    this.key = html("div", { class: "key" });
    this.rows = html("tbody");
    this.rest = html("p", { class: "faint" });
    const headings = ["Land", "Score", "Provinces", "Army", "Gold"].map((words) => html("th", {}, words));
    byId("standings").replaceChildren(
      this.key,
      this.charts.node,
      html("table", {}, html("thead", {}, html("tr", {}, headings)), this.rows),
      this.rest,
    );
  }

  show({ frame }) {
    const { page } = this;
    const living = page.game.ranking(frame);
    const cell = (value) => (value === null ? html("td", {}, "?") : html("td", { title: grouped(value) }, (value < 1e4 ? grouped : brief)(value)));
    const row = (land) => {
      const figures = ["score", ...CHARTED].map((figure) => (figure === "provinces" || page.game.hasFigures(frame) ? land[figure].at(frame) : null));
      return html("tr", {}, html("td", {}, landButton(land, page)), figures.map(cell));
    };
    this.key.replaceChildren(...this.great.map((land) => landButton(land, page)));
    this.charts.show(frame);
    this.rows.replaceChildren(...living.slice(0, MOST_RANKED).map(row));
    const fallen = page.game.lands.filter(({ alive, names }) => names.frames[0] <= frame && !alive.at(frame)).length;
    this.rest.textContent = [
      living.length > MOST_RANKED ? `And ${counted(living.length - MOST_RANKED, "smaller land")}.` : "",
      fallen ? `${counted(fallen, "land")} fell.` : "",
    ].join(" ");
  }
}
