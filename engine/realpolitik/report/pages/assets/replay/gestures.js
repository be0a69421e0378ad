// Mouse, touch and keyboard.

const DRAG_BEGINS = 5;
const ZOOM_STEP = 1.6;

function listenToPointers(map) {
  const { canvas, side } = map;
  const point = (at, isBrief) => page.tooltip.pointAt(at, map, isBrief);
  const pressed = new Map();
  let travelled = 0;
  const spot = (event) => [event.offsetX, event.offsetY];

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    travelled = pressed.size ? Infinity : 0;
    pressed.set(event.pointerId, spot(event));
  });

  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [pressed.get(event.pointerId), spot(event)];
    if (!before) return point(now);
    pressed.set(event.pointerId, now);
    const [, finger] = [...pressed].find(([id]) => id !== event.pointerId) ?? [];
    travelled += apart(before, now);
    point(null);
    page.move((camera) => {
      if (finger) camera.zoomBy(apart(now, finger) / (apart(before, finger) || 1), finger);
      else camera.panBy(now[0] - before[0], now[1] - before[1]);
    });
  });

  canvas.addEventListener("pointerup", (event) => {
    if (!pressed.delete(event.pointerId)) return;
    if (travelled > DRAG_BEGINS) return page.address.endGesture();
    page.pick(map.placeAt(spot(event)), side);
    point(spot(event), event.pointerType !== "mouse");
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(null));

  const wheel = (event) => {
    event.preventDefault();
    // A wheel may count in lines, and a pinch on a touchpad arrives as a slow wheel with Ctrl held.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    page.move((camera) => camera.zoomBy(Math.exp(-pixels / 400), spot(event)));
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}

/** Gives what each key does. */
function listenToKeysAndButtons() {
  const { timeline } = page;
  const step = (frames) => (event) => page.seek(page.state.frame + frames, event.repeat && "stepping");
  const pan = (across, down) => () => page.move((camera) => camera.panBy(across, down));
  const zoom = (factor) => () => page.zoom(factor);
  const views = range(9).map((at) => [at + 1, () => page.change({ view: [...page.views.keys()][at] ?? page.state.view })]);
  const keys = {
    " ": () => timeline.togglePlaying(),
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    PageUp: step(-10),
    PageDown: step(10),
    Home: () => page.seek(0),
    End: () => page.seek(page.end),
    "[": () => timeline.seekWar(-1),
    "]": () => timeline.seekWar(1),
    "+": zoom(ZOOM_STEP),
    "=": zoom(ZOOM_STEP),
    "-": zoom(1 / ZOOM_STEP),
    0: () => page.move((camera) => camera.reset(), null),
    "?": () => byId("keys").showModal(),
    w: pan(0, 80),
    a: pan(80, 0),
    s: pan(0, -80),
    d: pan(-80, 0),
    Escape: () => page.change({ [["event", "war"].find((choice) => page.state[choice]) ?? "land"]: 0 }),
    ...Object.fromEntries(views),
  };

  addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const isTyped = event.target.matches("select, textarea, input:not([type=range], [type=checkbox])");
    if (isShortcut || isTyped || document.querySelector("dialog[open]") || !Object.hasOwn(keys, event.key)) return;
    if (event.key === " " && page.isTabbing && event.target.matches("button, summary, [type=checkbox]")) return;
    event.preventDefault();
    keys[event.key](event);
  });
  // Space presses a button that was reached with Tab. After a click, it still plays and pauses.
  addEventListener("keyup", (event) => (page.isTabbing ||= event.key === "Tab"));
  addEventListener("pointerdown", () => {
    page.isTabbing = false;
    page.tooltip.pointAt(null);
  });
  // After a click on a list, the arrow keys go back to moving through time.
  addEventListener("change", ({ target }) => page.isTabbing || (target.matches("select") && target.blur()));

  letListsBeTypedInto();

  const keysOfButtons = { play: " ", back: "ArrowLeft", forward: "ArrowRight", "zoom-in": "+", "zoom-out": "-", "zoom-fit": 0, help: "?" };
  for (const [id, key] of Object.entries(keysOfButtons)) byId(id).addEventListener("click", keys[key]);
  return keys;
}
