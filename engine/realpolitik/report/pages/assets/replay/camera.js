// Which part of the map is on the screen.

const MARGIN = 16;

class Camera {
  width = 1;
  height = 1;

  constructor(geography) {
    this.geography = geography;
    this.reset();
  }

  /** A zoom of 1 shows the whole map. */
  reset() {
    this.zoom = 1;
    this.#centreOn(this.geography.box);
  }

  /** The zoom and the centre, rounded for the address. */
  get place() {
    return [Number(this.zoom.toFixed(3)), ...this.centre.map(Math.round)];
  }

  set place([zoom, x, y]) {
    this.reset();
    this.zoomBy(zoom);
    this.centre = [x, y];
    this.panBy(0, 0);
  }

  get hasMoved() {
    return `${this.place}` !== `${new Camera(this.geography).place}`;
  }

  sees(point) {
    return overlap(this.visible, boxAt(point));
  }

  #centreOn({ left, right, top, bottom }) {
    this.centre = [(left + right) / 2, (top + bottom) / 2];
  }

  #scaleToFit({ left, right, top, bottom }) {
    const room = (pixels) => Math.max(1, pixels - 2 * MARGIN);
    return Math.min(room(this.width) / (right - left || 1), room(this.height) / (bottom - top || 1));
  }

  /** Pixels for each unit of the map. */
  get scale() {
    return this.#scaleToFit(this.geography.box) * this.zoom;
  }

  get visible() {
    return boxAround([this.toMap([0, 0]), this.toMap([this.width, this.height])]);
  }

  toScreen([x, y]) {
    const { scale, centre } = this;
    return [(x - centre[0]) * scale + this.width / 2, (y - centre[1]) * scale + this.height / 2];
  }

  toMap([x, y]) {
    const { scale, centre } = this;
    return [(x - this.width / 2) / scale + centre[0], (y - this.height / 2) / scale + centre[1]];
  }

  /** Draws in the units of the map, where the pen otherwise counts pixels. */
  onTheMap(pen, draw) {
    pen.save();
    pen.transform(this.scale, 0, 0, this.scale, ...this.toScreen([0, 0]));
    draw();
    pen.restore();
  }

  /** On the screen, the two ends of a line between points of the map. */
  line(from, to) {
    return this.geography.span(from, to).map((end) => this.toScreen(end));
  }

  panBy(across, down) {
    const { left, right, top, bottom } = this.geography.box;
    const [x, y] = this.toMap([this.width / 2 - across, this.height / 2 - down]);
    this.centre = [clamp(x, left, right), clamp(y, top, bottom)];
  }

  /** The point under `pivot` stays there. */
  zoomBy(factor, pivot = [this.width / 2, this.height / 2]) {
    const held = this.toMap(pivot);
    const closest = (this.zoom * 900) / (this.geography.usual * this.scale);
    this.zoom = clamp(this.zoom * factor, 1, Math.max(2, closest));
    const [x, y] = this.toScreen(held);
    this.panBy(pivot[0] - x, pivot[1] - y);
  }

  /** Show these provinces, if there are any, with some of their surroundings. */
  lookAt(places) {
    if (!places.length) return;
    const { left, right, top, bottom } = boxOf(places);
    const around = this.geography.usual * 4;
    const box = { left: left - around, right: right + around, top: top - around, bottom: bottom + around };
    this.zoom = this.#scaleToFit(box) / this.#scaleToFit(this.geography.box);
    if (this.zoom > 1) this.#centreOn(box);
    else this.reset();
  }
}
