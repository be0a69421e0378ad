// What is in the province under the pointer.

const MOST_NEWS = 4;

class Tooltip {
  constructor(page) {
    this.page = page;
    this.node = byId("tooltip");
  }

  pointAt(spot) {
    this.spot = spot;
    this.show(this.page.state);
  }

  show({ frame }) {
    const { node, spot, page: { map } } = this;
    const place = spot && map.placeAt(spot);
    node.hidden = !place;
    if (!place) return;
    node.replaceChildren(html("b", {}, place.name), ...this.#lines(place, frame).map((line) => html("div", {}, line)));
    const beside = (at, size, room) => `${Math.max(4, at + 14 + size > room ? at - 14 - size : at + 14)}px`;
    node.style.left = "0";
    node.style.left = beside(spot[0], node.offsetWidth, map.camera.width);
    node.style.top = beside(spot[1], node.offsetHeight, map.camera.height);
  }

  #lines({ number, sea }, frame) {
    const { game } = this.page;
    const province = game.provinces[number];
    const facts = ["fields", "modifiers"].flatMap((it) => game.details(province, it, frame)).map(([label, value]) => `${spelledOut(label)}: ${value}`);
    if (sea) return facts;
    const buildings = game.details(province, "buildings", frame).map(([name, level]) => (level > 1 ? `${name} ${level}` : name));
    const owner = game.lands[province.owner.at(frame)];
    const marches = game.marchesIn(frame).filter((march) => march.to === number).map(({ land, troops, from }) =>
      `${grouped(troops)} troops of ${game.lands[land].name} march here from ${game.provinces[from].name}.`);
    const events = game.eventsIn(frame).filter((event) => event.province === number).map((event) => event.text);
    return [
      owner ? [swatch(owner.colour), owner.name, owner.capital.at(frame) === number && faint(", its capital")] : "Undeveloped",
      counted(province.army.at(frame), owner ? "troop" : "native"),
      ...(buildings.length ? [`Buildings: ${buildings.join(", ")}`] : []),
      ...facts,
      ...[...events, ...marches].slice(0, MOST_NEWS).map(faint),
    ];
  }
}
