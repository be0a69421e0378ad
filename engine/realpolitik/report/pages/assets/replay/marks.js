// Marks on the map: islets, capitals, marches and battles. All in pixels of the screen.

const INK = "#2b261f";
const BATTLE = "#b3261b";
const ISLET = 2.2;

/** How many pixels it is across a usual province. */
const provinceWidth = ({ geography, camera }) => geography.usual * camera.scale;

/** How large marks are, from 0.5 on a crowded map to 1.6 on a roomy one. */
const markSize = (scene) => clamp(provinceWidth(scene) / 36, 0.5, 1.6);

/** The islands that would be too small to see. */
const islets = ({ geography, camera }) => geography.islands.filter((island) => Math.sqrt(island.area) * camera.scale < ISLET * 1.5);

function dot(pen, point, radius) {
  pen.beginPath();
  pen.arc(...point, radius, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
}

function drawIslets(pen, scene) {
  for (const { number, point } of islets(scene)) {
    Object.assign(pen, { fillStyle: scene.view.colour(number), strokeStyle: "#5d7684", lineWidth: 0.7 });
    dot(pen, scene.camera.toScreen(point), ISLET);
  }
  // A sea that has no outline shows its colour as a disc.
  for (const { number, point, area } of scene.geography.seas) {
    const fillStyle = !area && scene.view.sea?.(number);
    if (fillStyle) dot(Object.assign(pen, { fillStyle, strokeStyle: SHALLOWS }), scene.camera.toScreen(point), 10 * markSize(scene));
  }
}

function drawCapitals(pen, scene) {
  const { game, geography, camera, frame } = scene;
  if (provinceWidth(scene) < 16) return;
  Object.assign(pen, { fillStyle: "#fff", strokeStyle: INK, lineWidth: 1 });
  game.lands.forEach((land) => {
    const place = land.alive.at(frame) && geography.places[land.capital.at(frame)];
    if (!place) return;
    const mark = { point: camera.toScreen(place.point), radius: 1 + 1.8 * markSize(scene) };
    dot(pen, mark.point, mark.radius);
    scene.marks.push(mark);
  });
}

/** A tapering arrow that bends to its left, so that two on one border do not hide each other. */
function arrow(pen, [x, y], [toX, toY], width) {
  const length = Math.hypot(toX - x, toY - y) * 0.88;
  const head = Math.min(width * 2.2 + 2, length * 0.6);
  const [neck, bend] = [length - head, -length * 0.1];
  pen.save();
  pen.translate(x, y);
  pen.rotate(Math.atan2(toY - y, toX - x));
  pen.beginPath();
  pen.moveTo(length * 0.08, 0);
  pen.quadraticCurveTo(neck / 2, bend - width / 2, neck, bend / 3 - width / 2);
  pen.lineTo(neck, bend / 3 - head / 2);
  pen.lineTo(length, bend / 6);
  pen.lineTo(neck, bend / 3 + head / 2);
  pen.lineTo(neck, bend / 3 + width / 2);
  pen.quadraticCurveTo(neck / 2, bend + width / 2, length * 0.08, 0);
  pen.restore();
}

function boldArrow(pen, ends, width, colour) {
  arrow(pen, ...ends, width);
  Object.assign(pen, { fillStyle: colour, strokeStyle: "#fff", lineWidth: 2 });
  pen.stroke();
  pen.fill();
}

/** Attacks are always drawn. Moves behind the lines are faint, and left out of a crowded map. */
function drawMarches(pen, scene) {
  const { game, geography, camera, frame, marcher: land = scene.land } = scene;
  const size = markSize(scene);
  const onScreen = (from, to) => camera.line(geography.places[from].point, geography.places[to].point);
  for (const march of game.marchesIn(frame)) {
    const holder = game.provinces[march.to].owner.at(frame - 1);
    const attacks = holder !== march.land && game.relation(march.land, holder, frame) !== "alliance";
    if (!attacks && size < 1.2 && march.land !== land) continue;
    const colour = blend(game.lands[march.land].colour, "#000000", 0.5);
    pen.globalAlpha = attacks || march.land === scene.marcher ? 0.92 : 0.35;
    if (march.land === land && march.to !== march.next) {
      Object.assign(pen, { strokeStyle: colour, lineWidth: 1 });
      pen.setLineDash([2, 3]);
      pen.stroke(trace(new Path2D(), onScreen(march.next, march.to)));
      pen.setLineDash([]);
    }
    arrow(pen, ...onScreen(march.from, march.next), size * clamp(Math.log10(march.troops) * 1.5 - 3, 1, 6));
    Object.assign(pen, { fillStyle: colour, strokeStyle: "#ffffffb0", lineWidth: size * 1.4 });
    if (attacks) pen.stroke();
    pen.fill();
  }
  pen.globalAlpha = 1;
}

function drawBattles(pen, scene) {
  const { game, geography, camera, frame } = scene;
  const radius = 7.5 * markSize(scene);
  Object.assign(pen, { fillStyle: BATTLE, strokeStyle: "#fff", lineWidth: radius / 4 });
  for (const event of game.eventsIn(frame === game.coming ? frame - 1 : frame)) {
    if (event.type !== "battle" || !event.province) continue;
    const [x, y] = camera.toScreen(geography.places[event.province].point);
    scene.marks.push({ point: [x, y], radius });
    const burst = range(16).map((at) => {
      const [reach, angle] = [at % 2 ? radius / 2 : radius, (at * Math.PI) / 8];
      return [x + reach * Math.sin(angle), y + reach * Math.cos(angle)];
    });
    const path = trace(new Path2D(), burst);
    path.closePath();
    pen.stroke(path);
    pen.fill(path);
  }
}

/** An arrow for each share of a settlement, from the provinces toward the land that got them. */
function drawCessions(pen, scene) {
  const { game, geography, camera, settled } = scene;
  for (const { taker, places, event } of settled) {
    const from = middlemost(geography.numbered(places).map((place) => place.point));
    const own = geography.ground.filter(({ number }) => game.provinces[number].owner.at(event.frame) === taker && !places.includes(number));
    if (own.length) boldArrow(pen, camera.line(from, lowest(own, ({ point }) => apart(point, from)).point), 3 * markSize(scene), SETTLED);
  }
}

/** The chosen land and those of the chosen event, if small: an outline around a speck is not found. */
function ringSmallLands(pen, scene) {
  const { game, geography, camera, owners } = scene;
  const event = game.event(scene.event);
  const chosen = new Set([scene.land, ...(event && !event.province ? [event.land, event.other] : [])].filter(Boolean));
  scene.rings = [...chosen].flatMap((land) => {
    const places = geography.ground.filter(({ number }) => owners[number] === land);
    const across = Math.sqrt(total(places, (place) => place.area)) * camera.scale;
    if (!places.length || across > 20) return [];
    return { land, point: camera.toScreen(lowest(places, (place) => -place.area).point), radius: 10 + across / 2 };
  });
  for (const [strokeStyle, lineWidth] of [[INK, 5], [HIGHLIGHT, 2.6]]) {
    Object.assign(pen, { strokeStyle, lineWidth, fillStyle: "#0000" });
    for (const { point, radius } of scene.rings) dot(pen, point, radius);
  }
}
