// What is in the province under the pointer.

const MOST_NEWS = 4;
const BRIEF_TIP = 2000;

class Tooltip {
  constructor(page) {
    this.page = page;
    this.node = byId("tooltip");
  }

  /** A finger never leaves as a pointer does, so what it calls up is brief. */
  pointAt(spot, map = this.page.map, isBrief = false) {
    Object.assign(this, { spot, map });
    clearTimeout(this.timer);
    if (isBrief) this.timer = setTimeout(() => this.pointAt(null), BRIEF_TIP);
    this.show(this.page.state);
  }

  show({ frame }) {
    const { node, spot, map } = this;
    const place = spot && map.placeAt(spot);
    node.hidden = !place;
    if (!place) return;
    node.replaceChildren(html("b", {}, place.name), ...this.#lines(place, frame).map((line) => html("div", {}, line)));
    const beside = (at, size, room) => `${Math.max(4, at + 14 + size > room ? at - 14 - size : at + 14)}px`;
    const { offsetLeft, offsetTop } = map.canvas.parentElement;
    node.style.left = "0";
    node.style.left = beside(spot[0] + offsetLeft, node.offsetWidth, byId("stage").clientWidth);
    node.style.top = beside(spot[1] + offsetTop, node.offsetHeight, byId("stage").clientHeight);
  }

  #lines({ number, sea }, frame) {
    const { game } = this.map;
    const province = game.provinces[number];
    const facts = ["terrain", "fields", "modifiers"].flatMap((part) => game.details(province, part, frame)).map(([label, value]) => `${spelledOut(label)}: ${value}`);
    if (sea) return facts;
    const buildings = game.details(province, "buildings", frame).map(([name, level]) => (level > 1 ? `${name} ${level}` : name));
    const owner = game.lands[province.owner.at(frame)];
    const sovereign = game.lands[province.occupiedFrom.at(frame)];
    const claimants = game.claimants(province, frame).map((land) => land.name);
    const marches = game.marchesIn(frame).filter((march) => march.to === number).map(({ land, troops, from }) =>
      `${grouped(troops)} troops of ${game.lands[land].name} march here from ${game.provinces[from].name}.`);
    const events = game.eventsIn(frame).filter((event) => event.province === number).map((event) => event.text);
    const [units, yields] = ["units", "yields"].map((part) => game.details(province, part, frame).map(([name, amount]) => `${grouped(amount)} ${name}`));
    return [
      owner ? [swatch(owner.colour), owner.name, owner.capital.at(frame) === number && faint(", its capital")] : "Undeveloped",
      ...(sovereign ? [["Occupied; it belongs to ", swatch(sovereign.colour), sovereign.name]] : []),
      ...(claimants.length ? [`Claimed by ${listed(claimants)}`] : []),
      ...this.map.scene.settled.filter(({ places }) => places.includes(number)).map(({ giver, reason }) => `Ceded by ${game.lands[giver].name}${reason ? `: ${reason}` : ""}`),
      ...(game.hasFigures(frame) ? [counted(province.army.at(frame), owner ? "troop" : "native") + (units.length ? `: ${units.join(", ")}` : "")] : []),
      ...(yields.length ? [`Yields ${yields.join(", ")}`] : []),
      ...(buildings.length ? [`Buildings: ${buildings.join(", ")}`] : []),
      ...facts,
      ...[...events, ...marches].slice(0, MOST_NEWS).map(faint),
    ];
  }
}
