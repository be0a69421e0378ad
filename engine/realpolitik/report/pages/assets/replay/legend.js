// What the map's colours and marks mean.

const MOST_IN_LEGEND = 7;

class Legend {
  show() {
    const { view, game, frame, differing, settled } = page.map.scene;
    const isNarrow = byId("stage").clientWidth < 500;
    const most = isNarrow ? MOST_IN_LEGEND - 3 : MOST_IN_LEGEND;
    const more = view.legend.length > most + 1 ? view.legend.length - most : 0;
    const shown = more && !this.isOpen ? view.legend.slice(0, most) : view.legend;
    const toggle = () => {
      this.isOpen = !this.isOpen;
      keepingFocus(() => this.show());
    };
    const mark = (colour, sign, words) => span(html("b", { style: `color: ${colour}` }, sign, " "), words);
    fill(byId("legend"),
      shown.map(([colour, words]) => span(colour && swatch(colour), words)),
      more > 0 && button("link", this.isOpen ? "fewer" : `and ${more} more`, toggle, { "data-key": "legend" }),
      !(isNarrow && shown.length) && [mark(INK, "→", "March"), mark(BATTLE, "━", "Front"), mark(BATTLE, "✸", "Battle")],
      game.provinces.some((province) => province.occupiedFrom.at(frame)) && span(html("span", { class: "swatch striped" }), "Occupied"),
      settled.length > 0 && mark(SETTLED, "━", "Ceded"),
      game.viewer > 0 && bold(`As ${game.lands[game.viewer].name} knew it`),
      !game.hasFigures(frame) && html("b", { title: game.whyHeld }, "From the save's events alone"),
      differing && mark(DIFFERENT, "━", page.comparison ? "Held by another in the other history" : "Held by another before the change"));
  }
}
