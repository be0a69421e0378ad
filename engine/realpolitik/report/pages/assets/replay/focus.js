// Panels are rebuilt as the state changes. The keyboard's place in them must outlive that.

/** Runs `rebuild`. If that took away what had the focus, the control with its id or key gets it, or else its panel. */
function keepingFocus(rebuild) {
  const before = document.activeElement;
  const keyOf = (node) => node.id || node.dataset.key;
  const homes = [];
  for (let node = before.parentElement; node; node = node.parentElement) if (node.id) homes.push(node.id);
  rebuild();
  const isShown = (node) => node?.isConnected && node.getClientRects().length > 0;
  if (before === document.body || (isShown(before) && document.activeElement === before)) return;
  const shown = homes.map(byId).filter(isShown);
  const controls = shown.flatMap((home) => [...home.querySelectorAll("button, input, select")]);
  const twin = keyOf(before) && controls.find((node) => keyOf(node) === keyOf(before) && isShown(node));
  const panel = [...shown, ...document.querySelectorAll("aside [tabindex]")].find((node) => node.hasAttribute("tabindex") && isShown(node));
  (twin || panel)?.focus({ preventScroll: true });
}

const TYPING_PAUSE = 1000;

/** A list that is rebuilt forgets the letters typed into it, so its change waits for the last of them. */
function letListsBeTypedInto() {
  let [isTyping, waiting, timer] = [false, null, null];
  const release = () => {
    const list = waiting;
    [isTyping, waiting, timer] = [false, null, clearTimeout(timer)];
    list?.dispatchEvent(new Event("change", { bubbles: true }));
  };
  const hold = (event) => {
    if (!isTyping || !event.target.matches("select")) return;
    event.stopPropagation();
    clearTimeout(timer);
    [waiting, timer] = [event.target, setTimeout(release, TYPING_PAUSE)];
  };
  addEventListener("keydown", ({ key }) => (key.length === 1 || key === "Shift" ? (isTyping = true) : release()), true);
  addEventListener("pointerdown", release, true);
  addEventListener("change", hold, true);
}
