// What is in the province under the pointer.

const MOST_NEWS = 4;
const BRIEF_TIP = 2000;

class Tooltip {
  /** A finger never leaves as a pointer does, so what it calls up is brief. */
  pointAt(spot, map = page.map, isBrief = false) {
    Object.assign(this, { spot, map });
    clearTimeout(this.timer);
    if (isBrief) this.timer = setTimeout(() => this.pointAt(null), BRIEF_TIP);
    this.show();
  }

  show() {
    const [{ spot, map }, node] = [this, byId("tooltip")];
    const place = spot && map.placeAt(spot);
    node.hidden = !place;
    if (!place) return;
    fill(node, bold(place.name), this.#lines(map.scene, place).filter(Boolean).map((line) => html("div", {}, line)));
    const beside = (at, size, room) => `${Math.max(4, at + 14 + size > room ? at - 14 - size : at + 14)}px`;
    const { offsetLeft, offsetTop } = map.canvas.parentElement;
    node.style.left = "0";
    node.style.left = beside(spot[0] + offsetLeft, node.offsetWidth, byId("stage").clientWidth);
    node.style.top = beside(spot[1] + offsetTop, node.offsetHeight, byId("stage").clientHeight);
  }

  #lines({ game, frame, settled }, { number, sea }) {
    const province = game.provinces[number];
    const details = (part) => game.details(province, part, frame);
    const facts = ["terrain", "fields", "modifiers"].flatMap(details).map(([label, value]) => `${spelledOut(label)}: ${value}`);
    if (sea) return facts;
    const [owner, sovereign] = [province.owner, province.occupiedFrom].map((track) => game.lands[track.at(frame)]);
    const claimants = listed(game.claimants(province, frame).map((land) => land.name));
    const cessions = settled.filter(({ places }) => places.includes(number));
    const [units, yields] = ["units", "yields"].map((part) => details(part).map(([name, amount]) => `${grouped(amount)} ${name}`).join(", "));
    const buildings = details("buildings").map(([name, level]) => (level > 1 ? `${name} ${level}` : name)).join(", ");
    const events = game.eventsIn(frame).filter((event) => event.province === number).map((event) => event.text);
    const marches = game.marchesIn(frame).filter((march) => march.to === number).map(({ land, troops, from }) =>
      `${grouped(troops)} troops of ${game.lands[land].name} march here from ${game.provinces[from].name}.`);
    return [
      owner ? [swatch(owner.colour), owner.name, owner.capital.at(frame) === number && faint(", its capital")] : "Undeveloped",
      sovereign && ["Occupied; it belongs to ", swatch(sovereign.colour), sovereign.name],
      claimants && `Claimed by ${claimants}`,
      ...cessions.map(({ giver, reason }) => `Ceded by ${game.lands[giver].name}${reason ? `: ${reason}` : ""}`),
      game.hasFigures(frame) && counted(province.army.at(frame), owner ? "troop" : "native") + (units && `: ${units}`),
      yields && `Yields ${yields}`,
      buildings && `Buildings: ${buildings}`,
      ...facts,
      ...[...events, ...marches].slice(0, MOST_NEWS).map(faint),
    ];
  }
}
