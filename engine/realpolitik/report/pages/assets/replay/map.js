// The map on its canvas.

const SEA = "#cfe0e8";
const SHALLOWS = "#d4e4eb";
const MOST_LINKS = 600;
const HIGHLIGHT = "#ffdf3d";

class MapView {
  constructor(page) {
    this.page = page;
    this.canvas = byId("map");
    this.pen = this.canvas.getContext("2d", { alpha: false });
    this.camera = new Camera(page.geography);
    this.#measure();
    new ResizeObserver(() => {
      this.#measure();
      this.draw();
    }).observe(this.canvas);
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    Object.assign(this.camera, { width, height });
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  }

  /** Change the camera, and draw once however many changes come before the next paint. */
  move(change) {
    change(this.camera);
    this.drawing ??= requestAnimationFrame(() => {
      this.drawing = null;
      this.draw();
    });
  }

  show(state) {
    const { game, geography } = this.page;
    this.scene = { ...state, game, geography, camera: this.camera, owners: game.ownersAt(state.frame) };
    this.scene.view = VIEWS[state.view](this.scene);
    const mark = (colour, sign) => html("b", { style: `color: ${colour}` }, sign, " ");
    byId("legend").replaceChildren(
      ...this.scene.view.legend.map(([colour, words]) => html("span", {}, swatch(colour), words)),
      html("span", {}, mark(INK, "→"), "March"),
      html("span", {}, mark(BATTLE, "━"), "Front"),
      html("span", {}, mark(BATTLE, "✸"), "Battle"),
    );
    this.draw();
  }

  /** The province at a point of the screen. An islet is as large as its dot, and a little more. */
  placeAt([x, y]) {
    const { camera, scene } = this;
    const isHere = ([atX, atY]) => Math.hypot(atX - x, atY - y) < ISLET + 3;
    const islet = islets(scene).find((place) => isHere(camera.toScreen(place.point)));
    return islet ?? scene.geography.placeAt(camera.toMap([x, y]));
  }

  /** The provinces where an event happened: the one it names, or else its lands. */
  placesOf(event) {
    const { game, geography } = this.page;
    if (event.province) return [geography.places[event.province]];
    const heldIn = (frame, lands) =>
      geography.ground.filter(({ number }) => lands.includes(game.provinces[number].owner.at(frame) || -1));
    if (event.type === "land_destroyed") return heldIn(event.frame - 1, [event.land]);
    return heldIn(event.frame, [event.land, event.other]);
  }

  draw() {
    const { pen, camera, scene } = this;
    if (!scene) return;
    const { visible, scale } = camera;
    const ratio = this.canvas.width / camera.width;
    scene.places = scene.geography.ground.filter((place) => overlap(place.box, visible));
    scene.edges = scene.geography.edges.filter((edge) => overlap(edge.box, visible));
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.fillStyle = SEA;
    pen.fillRect(0, 0, camera.width, camera.height);
    pen.save();
    pen.transform(scale, 0, 0, scale, ...camera.toScreen([0, 0]));
    this.#drawWater();
    this.#drawGround();
    this.#drawChoices();
    this.#drawFronts();
    pen.restore();
    drawIslets(pen, scene);
    scene.marks = [];
    drawCapitals(pen, scene);
    drawMarches(pen, scene);
    drawBattles(pen, scene);
    drawLabels(pen, scene);
  }

  #stroke(paths, colour, pixels, dashes = []) {
    const { pen, camera: { scale } } = this;
    Object.assign(pen, { strokeStyle: colour, lineWidth: pixels / scale, lineJoin: "bevel" });
    pen.setLineDash(dashes.map((length) => length / scale));
    for (const path of paths) pen.stroke(path);
  }

  #edges(test) {
    return this.scene.edges.filter(({ one, other }) => test(one, other)).map((edge) => edge.path);
  }

  /** Thousands of them would bury the map, so they wait until it is zoomed in. */
  #links() {
    const { geography, places } = this.scene;
    return (geography.linkCount * places.length) / geography.ground.length < MOST_LINKS ? [geography.links] : [];
  }

  #drawWater() {
    const { geography } = this.scene;
    this.pen.fillStyle = SHALLOWS;
    for (const sea of geography.seas) this.pen.fill(sea.path, "evenodd");
    this.#stroke(geography.seas.map((sea) => sea.path), "#e1edf2", 1);
    this.#stroke([geography.graticule], "#56788c1e", 0.8);
    this.#stroke(this.#links(), "#56788c", 1, [3, 3]);
  }

  #drawGround() {
    const { owners, places, view } = this.scene;
    for (const { number, path } of places) {
      this.pen.fillStyle = view.colour(number);
      this.pen.fill(path, "evenodd");
    }
    const weight = clamp(markSize(this.scene) * 1.5, 0.8, 1.6);
    const isFrontier = (one, other) => other && owners[one] !== owners[other];
    this.#stroke(this.#edges((one, other) => other && !isFrontier(one, other)), view.isPale ? "#2b261f24" : "#ffffff60", weight * 0.6);
    this.#stroke(this.#links(), "#2b261f30", 1, [3, 3]);
    this.#stroke(this.#edges((_, other) => !other), "#5d7684", 0.7);
    this.#stroke(this.#edges(isFrontier), "#4d443a", weight * 0.85);
  }

  #drawFronts() {
    const { game, owners, frame } = this.scene;
    const isFront = (one, other) => game.relation(owners[one], owners[other], frame) === "war";
    this.#stroke(this.#edges(isFront), BATTLE, clamp(markSize(this.scene) * 2.5, 1.4, 2.8));
  }

  #drawChoices() {
    const { game, owners, land, event } = this.scene;
    const around = (isInside) => this.#edges((one, other) => isInside(one) !== isInside(other));
    if (land) this.#stroke(around((province) => owners[province] === land), INK, 2);
    if (event) {
      const places = new Set(this.placesOf(game.event(event)).map((place) => place.number));
      const outline = around((province) => places.has(province));
      this.#stroke(outline, INK, 4);
      this.#stroke(outline, HIGHLIGHT, 2.2);
    }
  }
}
