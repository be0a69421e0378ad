// The shapes of the map, which never change.

function pointsOf(steps) {
  const ys = runningSums(steps, 1, 2);
  return runningSums(steps, 0, 2).map((x, at) => [x, ys[at]]);
}

function trace(path, points) {
  points.forEach(([x, y], at) => (at ? path.lineTo(x, y) : path.moveTo(x, y)));
  return path;
}

const boxAt = ([x, y], wide = 0, tall = wide) => ({ left: x - wide, right: x + wide, top: y - tall, bottom: y + tall });
const boxOf = (places) => boxAround(places.flatMap(({ box }) => [[box.left, box.top], [box.right, box.bottom]]));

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
  const middle = [0, 1].map((axis) => points.map((point) => point[axis]).sort(ascending)[points.length >> 1]);
  return lowest(points, (point) => apart(point, middle));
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
    this.box = boxOf(this.ground.length ? this.ground : this.seas);
    this.edges = this.#findEdges();
    const joined = new Set(this.edges.flatMap(({ one, other }) => (other ? [one, other] : [])));
    this.islands = this.ground.filter((place) => !joined.has(place.number));
    const areas = this.ground.map((place) => place.area).sort(ascending);
    /** How far it is across a usual province. */
    this.usual = Math.sqrt(areas[areas.length >> 1] || 1);
    const links = map.links.map((ends) => ends.map((number) => this.places[number].point));
    this.linkCount = links.length;
    this.links = links.flatMap(([a, b]) => this.#bothWays(a, b)).reduce(trace, new Path2D());
    this.probe = document.createElement("canvas").getContext("2d");
  }

  /** Each stretch of outline once, with the province on either side of it; `other` is 0 on a coast. */
  #findEdges() {
    const segments = this.ground.flatMap((place) => place.rings.flatMap((ring) => ring.map((to, at) => ({ place, from: ring.at(at - 1), to }))));
    const key = ({ from, to }) => ((from[0] - to[0] || from[1] - to[1]) < 0 ? `${from} ${to}` : `${to} ${from}`);
    const sharing = new Map(groupedBy(segments, key));
    const edges = new Map();
    for (const segment of segments) {
      const [{ place: { number, box }, from, to }, alike] = [segment, sharing.get(key(segment))];
      const other = alike.find(({ place }) => place.number !== number)?.place.number ?? 0;
      // Rounding leaves spikes, which go out and come back, and segments of no length.
      if (other > number || (!other && alike.length > 1) || !apart(from, to)) continue;
      const pair = `${number} ${other}`;
      if (!edges.has(pair)) edges.set(pair, { one: number, other, box, path: new Path2D(), end: null });
      const edge = edges.get(pair);
      if (edge.end !== from) edge.path.moveTo(...from);
      edge.path.lineTo(...to);
      edge.end = to;
    }
    return [...edges.values()];
  }

  #bothWays(a, b) {
    const there = this.span(a, b);
    return there[1] === b ? [there] : [there, this.span(b, a)];
  }

  /** The provinces that have these numbers. 0 is none. */
  numbered(numbers) {
    return numbers.filter(Boolean).map((number) => this.places[number]);
  }

  /** The province at a point of the map, if any. */
  placeAt(point) {
    const holds = (place) => overlap(place.box, boxAt(point)) && this.probe.isPointInPath(place.path, ...point, "evenodd");
    return this.ground.findLast(holds) ?? this.seas.find(holds);
  }

  /** The groups of these provinces that hang together, across the borders between those that `areJoined`. */
  connected(places, areJoined = () => true) {
    const [unreached, groups] = [new Set(places), []];
    for (const first of unreached) {
      const group = [first];
      unreached.delete(first);
      for (const { number, beside } of group) {
        for (const other of beside) if (areJoined(number, other) && unreached.delete(this.places[other])) group.push(this.places[other]);
      }
      groups.push(group);
    }
    return groups;
  }

  /** The two ends of a line between points. One that would cross a whole world map is cut short. */
  span(from, to) {
    const width = this.box.right - this.box.left;
    const wraps = Math.abs(to[0] - from[0]) > Math.max(width * 0.6, this.usual * 7);
    return [from, wraps ? [from[0] + Math.sign(from[0] - to[0]) * this.usual * 1.5, from[1]] : to];
  }
}
