// What the map's colours and marks mean.

const MOST_IN_LEGEND = 7;

class Legend {
  constructor(page) {
    this.page = page;
  }

  show() {
    const { view, game, frame, differing } = this.page.map.scene;
    const most = innerWidth > 760 ? MOST_IN_LEGEND : MOST_IN_LEGEND - 2;
    const more = Math.max(0, view.legend.length - most - 1) && view.legend.length - most;
    const shown = more && !this.isOpen ? view.legend.slice(0, most) : view.legend;
    const click = () => {
      this.isOpen = !this.isOpen;
      keepingFocus(() => this.show());
    };
    const mark = (colour, sign, words) => html("span", {}, html("b", { style: `color: ${colour}` }, sign, " "), words);
    const entries = [
      ...shown.map(([colour, words]) => html("span", {}, colour && swatch(colour), words)),
      more > 0 && html("button", { class: "link", "data-key": "legend", click }, this.isOpen ? "fewer" : `and ${more} more`),
      mark(INK, "→", "March"),
      mark(BATTLE, "━", "Front"),
      mark(BATTLE, "✸", "Battle"),
      game.provinces.some((it) => it.occupiedFrom.at(frame)) && html("span", {}, html("span", { class: "swatch striped" }), "Occupied"),
      differing && mark(DIFFERENT, "━", "Held by another in the other history"),
    ];
    byId("legend").replaceChildren(...entries.filter(Boolean));
  }
}
