// What the map's colours and marks mean.

const MOST_IN_LEGEND = 7;

class Legend {
  constructor(page) {
    this.page = page;
  }

  show() {
    const { view, game, frame, differing, settled } = this.page.map.scene;
    const isNarrow = byId("stage").clientWidth < 500;
    const most = isNarrow ? MOST_IN_LEGEND - 3 : MOST_IN_LEGEND;
    const more = view.legend.length > most + 1 ? view.legend.length - most : 0;
    const shown = more && !this.isOpen ? view.legend.slice(0, most) : view.legend;
    const click = () => {
      this.isOpen = !this.isOpen;
      keepingFocus(() => this.show());
    };
    const mark = (colour, sign, words) => html("span", {}, html("b", { style: `color: ${colour}` }, sign, " "), words);
    const entries = [
      ...shown.map(([colour, words]) => html("span", {}, colour && swatch(colour), words)),
      more > 0 && html("button", { class: "link", "data-key": "legend", click }, this.isOpen ? "fewer" : `and ${more} more`),
      ...(isNarrow && shown.length ? [] : [mark(INK, "→", "March"), mark(BATTLE, "━", "Front"), mark(BATTLE, "✸", "Battle")]),
      game.provinces.some((province) => province.occupiedFrom.at(frame)) && html("span", {}, html("span", { class: "swatch striped" }), "Occupied"),
      settled.length > 0 && mark(SETTLED, "━", "Ceded"),
      game.viewer && html("b", {}, `As ${game.lands[game.viewer].name} knew it`),
      !game.hasFigures(frame) && html("b", { title: game.whyHeld }, "From the save's events alone"),
      differing && mark(DIFFERENT, "━", this.page.comparison ? "Held by another in the other history" : "Held by another before the change"),
    ];
    byId("legend").replaceChildren(...entries.filter(Boolean));
  }
}
