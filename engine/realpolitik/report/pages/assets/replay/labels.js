// Names on the map. The larger claim their room first. A small land's name stands beside it.

const fontNamed = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);
const SERIF = fontNamed("--serif");
const SANS = fontNamed("--sans");
const LAND_FONT = `600 SIZE ${SERIF}`;
const LONGEST_LABEL = 36;

class Lettering {
  taken = [];

  constructor(pen, camera) {
    Object.assign(this, { pen, camera });
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  }

  /** Writes lines around a point of the screen, if they are no wider than `room` and cover nothing. */
  write(lines, [x, y], { size, font, colour, halo, room = Infinity }) {
    const { pen, camera } = this;
    if (x < 0 || y < 0 || x > camera.width || y > camera.height) return false;
    pen.font = font.replace("SIZE", `${Math.round(size)}px`);
    const shown = lines.map((line) => (line.length > LONGEST_LABEL ? `${line.slice(0, LONGEST_LABEL)}…` : line));
    const half = Math.max(...shown.map((line) => pen.measureText(line).width)) / 2;
    const tall = (size * lines.length) / 2;
    x = clamp(x, half + 2, camera.width - half - 2);
    const box = boxAt([x, y], half + 2, tall);
    if (half * 2 > room || this.taken.some((other) => overlap(box, other))) return false;
    this.taken.push(box);
    Object.assign(pen, { fillStyle: colour, strokeStyle: halo ?? colour, lineWidth: 2.5 });
    shown.forEach((line, at) => {
      if (halo) pen.strokeText(line, x, box.top + size * (at + 0.5));
      pen.fillText(line, x, box.top + size * (at + 0.5));
    });
    return true;
  }
}

function inTwoLines(name) {
  const spaces = [...name.matchAll(/ /g)].map((space) => space.index);
  const [cut] = spaces.sort((a, b) => Math.abs(a - name.length / 2) - Math.abs(b - name.length / 2));
  return name.length > 11 && cut ? [name.slice(0, cut), name.slice(cut + 1)] : [name];
}

/** Each connected piece of a land that is in sight, with the points where its name could go. */
function realms({ game, frame, geography, camera, owners }) {
  const inSight = geography.ground.filter(({ number, point }) => owners[number] && camera.sees(point));
  const found = geography.connected(inSight, (one, other) => owners[one] === owners[other]).map((places) => {
    const area = total(places, (place) => place.area) || 1;
    const middle = [0, 1].map((axis) => total(places, (place) => place.point[axis] * place.area) / area);
    const points = places.map((place) => place.point).sort((a, b) => apart(a, middle) - apart(b, middle));
    const land = owners[places[0].number];
    if (places.length > 1 && owners[geography.placeAt(middle)?.number] === land) points.unshift(middle);
    const capital = game.lands[land].capital.at(frame);
    return { land, area, points: points.slice(0, 4), isHome: places.some((place) => place.number === capital) };
  });
  return found.sort((a, b) => b.area - a.area);
}

const markBox = ({ point, radius }) => boxAt(point, radius);

/** In the first free place at one of these distances, with a line back to the point. */
function nameBeside(lettering, name, [x, y], distances, size) {
  const { pen } = lettering;
  const style = { size, font: LAND_FONT, colour: INK, halo: "#ffffffc0" };
  const ways = [[0, -1], [0, 1], [1, 0], [-1, 0], [0.7, -0.7], [-0.7, -0.7], [0.7, 0.7], [-0.7, 0.7]];
  return distances.some((distance) => ways.some(([across, down]) => {
    const end = [x + across * distance, y + down * distance];
    const middle = [end[0] + Math.sign(across) * size * Math.min(name.length, LONGEST_LABEL) * 0.27, end[1] + Math.sign(down) * size * 0.6];
    if (!lettering.write([name], middle, style)) return false;
    Object.assign(pen, { strokeStyle: INK, lineWidth: 0.7 });
    if (distances.length > 1) pen.stroke(trace(new Path2D(), [[x, y], end]));
    return true;
  }));
}

function nameLands(lettering, scene) {
  const { game, camera, rings } = scene;
  const named = (scene.named = new Set());
  for (const { land, point, radius } of rings) {
    if (nameBeside(lettering, game.lands[land].name, point, [radius + 4], 14)) named.add(land);
  }
  lettering.taken.push(...rings.map(markBox));
  const pieces = realms(scene);
  // A name on a larger possession does not do for the homeland, if that is in sight.
  const homes = new Set(pieces.filter((piece) => piece.isHome).map((piece) => piece.land));
  for (const { land, area, points, isHome } of pieces) {
    const across = Math.sqrt(area) * camera.scale;
    const isChief = isHome || !homes.has(land);
    if (across < (isChief && !named.has(land) ? 13 : 60)) continue;
    const lines = inTwoLines(game.lands[land].name);
    const size = clamp(Math.min(7 + across / 11, (across * 2.2) / lines[0].length), 10, 26);
    const style = { size, font: LAND_FONT, colour: INK, halo: "#ffffff70", room: across * 2.4 + 4 };
    // Where the land has room, its name steps off a capital or a battle.
    const clear = ([x, y]) => {
      const [wide, tall] = [(size * lines[0].length) / 3.6, (size * lines.length) / 2];
      const mark = across > 30 && scene.marks.find((drawn) => overlap(boxAt([x, y], wide, tall), markBox(drawn)));
      return mark ? [x, mark.point[1] + (y > mark.point[1] + 1 ? 1 : -1) * (mark.radius + tall + 1)] : [x, y];
    };
    if (points.some((point) => lettering.write(lines, clear(camera.toScreen(point)), style)) && isChief) named.add(land);
  }
  // On a crowded map these would bury the rest, so they wait until it is zoomed in.
  const isRoomy = provinceWidth(scene) >= 20;
  for (const { land, points, isHome } of pieces) {
    const isWanted = !named.has(land) && (isHome || !homes.has(land)) && (isRoomy || land === scene.land);
    if (isWanted && nameBeside(lettering, game.lands[land].name, camera.toScreen(points[0]), [8, 20, 34], 10.5)) named.add(land);
  }
}

function nameProvinces(lettering, scene) {
  const { camera, places, view } = scene;
  // With few provinces in sight, names are no clutter.
  const least = places.length < 100 ? 36 : 54;
  const reach = 2 * markSize(scene);
  for (const { number, name, area, point } of places) {
    const across = Math.sqrt(area) * camera.scale;
    const figure = across > 24 && view.figure?.(number);
    const names = across > least ? inTwoLines(name) : [];
    const lines = figure ? [...names, brief(figure)] : names;
    if (!lines.length) continue;
    const [x, y] = camera.toScreen(point);
    const size = across > 130 ? 13 : 10.5;
    const style = { size, font: `SIZE ${SANS}`, colour: "#2b261fc8", room: across * 1.4 };
    const drop = 3 + reach + (size * lines.length) / 2;
    [0, drop, -drop, ...(names.length ? [drop + 4 * reach, drop + 18] : [])].some((down) => lettering.write(lines, [x, y + down], style));
  }
}

function nameSeas(lettering, scene) {
  const { geography, camera } = scene;
  if (provinceWidth(scene) < 16) return;
  for (const { name, point, area } of geography.seas) {
    const room = area ? Math.sqrt(area) * camera.scale * 0.9 : Infinity;
    lettering.write(inTwoLines(name), camera.toScreen(point), { size: 12, font: `italic SIZE ${SERIF}`, colour: "#56788c", room });
  }
}

function drawLabels(pen, scene) {
  const lettering = new Lettering(pen, scene.camera);
  nameLands(lettering, scene);
  lettering.taken.push(...scene.marks.map(markBox));
  nameProvinces(lettering, scene);
  nameSeas(lettering, scene);
}
