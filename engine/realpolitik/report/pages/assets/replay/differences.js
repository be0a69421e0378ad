// Two histories of one seed: where they part, and how they stand apart in this turn.

const MOST_DIFFERENCES = 40;

class Differences {
  constructor(page) {
    this.page = page;
  }

  show({ frame }) {
    const { comparison: { changes, command, metrics } } = this.page;
    const parts = [
      ...section("The variant", [commandLine(changes)]),
      ...this.#parting(),
      ...this.#lands(frame),
      ...section("Metrics, at the end", metrics.length ? [this.#table(["Metric", ...SIDES], metrics)] : []),
      ...section("How they end", this.page.games.map((game, side) => pairRow([SIDES[side], this.#ending(game)]))),
      html("p", { class: "faint" }, "One seed is one story; --seeds 1..100 tells if it matters."),
      ...section("Made by", command ? [commandLine(command, { id: "command" })] : []),
    ];
    byId("differences").replaceChildren(...parts);
  }

  #ending(game) {
    return `turn ${game.start + game.last}, ${counted(game.wars.length, "war")}, ${game.outcome || "no winner"}`;
  }

  #table(headings, rows) {
    const line = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
    return html("table", {}, html("thead", {}, line("th", headings)), html("tbody", {}, rows.map((cells) => line("td", cells))));
  }

  #parting() {
    const { page, page: { games, comparison: { parting, firsts } } } = this;
    if (parting === null) return [html("h2", {}, "The two histories are identical.")];
    const lines = games.flatMap((game, side) => {
      const event = game.event(firsts[side]);
      return [faint(SIDES[side]), event ? eventButton(event, page, side) : html("p", {}, "Nothing more happens.")];
    });
    const lead = html("p", {}, "The first events that differ:");
    return section(`They part in turn ${games[0].start + parting}`, firsts.some(Boolean) ? [lead, ...lines] : [html("p", {}, "Their events are the same throughout.")]);
  }

  #lands(frame) {
    const { page, page: { games } } = this;
    const figures = ["score", "provinces", "army"];
    const both = (land, figure) => games.map((game) => game.lands[land.number][figure].at(frame));
    const gap = (land, figure) => Math.abs(both(land, figure).reduce((a, b) => a - b));
    const changed = page.game.lands.filter((land) => figures.some((figure) => gap(land, figure)));
    changed.sort((a, b) => gap(b, "score") - gap(a, "score") || gap(b, "army") - gap(a, "army"));
    const cell = (land, figure) => {
      const [base, variant] = both(land, figure);
      return html("span", { class: variant < base ? "bad" : "good", title: `${grouped(base)} → ${grouped(variant)}` }, variant !== base && (variant > base ? "+" : "") + brief(variant - base));
    };
    const rows = changed.slice(0, MOST_DIFFERENCES).map((land) => [landButton(land, page), ...figures.map((figure) => cell(land, figure))]);
    return section(`How the variant differs in turn ${games[0].start + frame}`, [
      rows.length ? this.#table(["Land", ...figures.map(spelledOut)], rows) : html("p", { class: "faint" }, "Every land has the same score, provinces and army."),
      ...(changed.length > rows.length ? [faint(`And ${counted(changed.length - rows.length, "land")} that differ less.`)] : []),
    ]);
  }
}
