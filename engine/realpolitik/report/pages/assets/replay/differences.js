// Two histories of one seed: where they part, and how they stand apart in this turn.

const MOST_DIFFERENCES = 40;
const COMPARED = ["score", "provinces", "army"];

class Differences {
  show({ frame }) {
    const { changes, command, metrics } = page.comparison;
    const ending = (game) => `turn ${game.start + game.last}, ${counted(game.wars.length, "war")}, ${game.outcome || "no winner"}`;
    fill(byId("differences"),
      section("The variant", commandLine(changes)),
      this.#parting(),
      section(`How the variant differs in turn ${page.game.start + frame}`, this.#lands(frame)),
      section("Metrics, at the end", metrics.length > 0 && table(["Metric", ...SIDES], metrics)),
      section("How they end", page.games.map((game, side) => pairRow([SIDES[side], ending(game)]))),
      remark("One seed is one story; --seeds 1..100 tells if it matters."),
      section("Made by", command && commandLine(command, { id: "command" })));
  }

  #parting() {
    const { parting, firsts } = page.comparison;
    if (parting === null) return html("h2", {}, "The two histories are identical.");
    const events = page.games.map((game, side) => game.event(firsts[side]));
    const lines = events.map((event, side) => [faint(SIDES[side]), event ? eventButton(event, side) : paragraph("Nothing more happens.")]);
    return section(`They part in turn ${page.game.start + parting}`,
      events.some(Boolean) ? [paragraph("The first events that differ:"), lines] : paragraph("Their events are the same throughout."));
  }

  #lands(frame) {
    const both = (land, figure) => page.games.map((game) => game.lands[land.number][figure].at(frame));
    const gap = (land, figure) => Math.abs(both(land, figure).reduce((base, variant) => base - variant));
    const changed = page.game.lands.filter((land) => COMPARED.some((figure) => gap(land, figure)));
    if (!changed.length) return remark("Every land has the same score, provinces and army.");
    changed.sort((a, b) => gap(b, "score") - gap(a, "score") || gap(b, "army") - gap(a, "army"));
    const cell = ([base, variant]) => html("span", { class: variant < base ? "bad" : "good", title: `${grouped(base)} → ${grouped(variant)}` },
      variant !== base && (variant > base ? "+" : "") + brief(variant - base));
    const rows = changed.slice(0, MOST_DIFFERENCES).map((land) => [landButton(land), ...COMPARED.map((figure) => cell(both(land, figure)))]);
    const more = changed.length - rows.length;
    return [table(["Land", ...COMPARED.map(spelledOut)], rows), more > 0 && faint(`And ${counted(more, "land")} that differ less.`)];
  }
}
