// The shapes of the map, which never change.

function pointsOf(steps) {
  const ys = runningSums(everyOther(steps, 1));
  return runningSums(everyOther(steps, 0)).map((x, at) => [x, ys[at]]);
}

function trace(path, points) {
  points.forEach(([x, y], at) => (at ? path.lineTo(x, y) : path.moveTo(x, y)));
  return path;
}

function boxAround(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/** The one of these points that is nearest to their middle. */
function middlemost(points) {
  const middle = [0, 1].map((axis) => points.map((point) => point[axis]).sort((a, b) => a - b)[points.length >> 1]);
  return points.reduce((best, point) => (apart(point, middle) < apart(best, middle) ? point : best));
}

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const overlap = (a, b) => a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

class Geography {
  constructor(map, provinces) {
    this.places = provinces.map(({ number, name, sea }) => {
      const rings = map.rings[number - 1].map(pointsOf);
      const point = map.points[number - 1];
      const path = new Path2D();
      for (const ring of rings) trace(path, ring).closePath();
      const box = boxAround([point, ...rings.flat()]);
      return { number, name, sea, rings, point, path, box, area: map.areas[number - 1], beside: [] };
    });
    for (const [one, other] of map.borders) {
      this.places[one].beside.push(other);
      this.places[other].beside.push(one);
    }
    this.ground = this.places.filter((place) => !place.sea);
    this.seas = this.places.filter((place) => place.sea);
    this.graticule = map.graticule.map(pointsOf).reduce(trace, new Path2D());
    this.box = this.boxOf(this.ground.length ? this.ground : this.seas);
    this.edges = this.#findEdges();
    const joined = new Set(this.edges.flatMap(({ one, other }) => (other ? [one, other] : [])));
    this.islands = this.ground.filter((place) => !joined.has(place.number));
    const areas = this.ground.map((place) => place.area).sort((a, b) => a - b);
    /** How far it is across a usual province. */
    this.usual = Math.sqrt(areas[areas.length >> 1] || 1);
    const links = map.links.map((ends) => ends.map((number) => this.places[number].point));
    this.linkCount = links.length;
    this.links = links.flatMap(([a, b]) => this.#bothWays(a, b)).reduce(trace, new Path2D());
    this.probe = document.createElement("canvas").getContext("2d");
  }

  boxOf(places) {
    return boxAround(places.flatMap(({ box }) => [[box.left, box.top], [box.right, box.bottom]]));
  }

  /** Each stretch of outline once, with the province on either side of it; `other` is 0 on a coast. */
  #findEdges() {
    const key = (a, b) => ((a[0] - b[0] || a[1] - b[1]) < 0 ? `${a} ${b}` : `${b} ${a}`);
    const sides = new Map();
    const eachSegment = (visit) => {
      for (const place of this.ground) {
        for (const ring of place.rings) ring.forEach((to, at) => visit(place, ring.at(at - 1), to));
      }
    };
    eachSegment(({ number }, from, to) => sides.set(key(from, to), [...(sides.get(key(from, to)) ?? []), number]));
    const edges = new Map();
    eachSegment(({ number, box }, from, to) => {
      const onIt = sides.get(key(from, to));
      const other = onIt.find((side) => side !== number) ?? 0;
      // Rounding leaves spikes, which go out and come back, and segments of no length.
      if (other > number || (!other && onIt.length > 1) || (from[0] === to[0] && from[1] === to[1])) return;
      const pair = `${number} ${other}`;
      if (!edges.has(pair)) edges.set(pair, { one: number, other, box, path: new Path2D(), end: null });
      const edge = edges.get(pair);
      if (edge.end !== `${from}`) edge.path.moveTo(...from);
      edge.path.lineTo(...to);
      edge.end = `${to}`;
    });
    return [...edges.values()];
  }

  #bothWays(a, b) {
    const there = this.span(a, b);
    return there[1] === b ? [there] : [there, this.span(b, a)];
  }

  /** The province at a point of the map, if any. */
  placeAt([x, y]) {
    const spot = { left: x, right: x, top: y, bottom: y };
    const holds = (place) => overlap(place.box, spot) && this.probe.isPointInPath(place.path, x, y, "evenodd");
    return this.ground.findLast(holds) ?? this.seas.find(holds);
  }

  /** The two ends of a line between points. One that would cross a whole world map is cut short. */
  span(from, to) {
    const width = this.box.right - this.box.left;
    const wraps = Math.abs(to[0] - from[0]) > Math.max(width * 0.6, this.usual * 7);
    return [from, wraps ? [from[0] + Math.sign(from[0] - to[0]) * this.usual * 1.5, from[1]] : to];
  }
}
