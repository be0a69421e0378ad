// Panels are rebuilt as the state changes. The keyboard's place in them must outlive that.

/** Runs `rebuild`. If that took away what had the focus, its successor gets it, or else its panel. */
function keepingFocus(rebuild) {
  const before = document.activeElement;
  const key = before.dataset?.key;
  const homes = [];
  for (let node = before.parentElement; node; node = node.parentElement) if (node.id) homes.push(node.id);
  rebuild();
  const isShown = (node) => node?.isConnected && node.getClientRects().length > 0;
  if (before === document.body || (isShown(before) && document.activeElement === before)) return;
  const shown = homes.map(byId).filter(isShown);
  const twin = key && shown.flatMap((home) => [...home.querySelectorAll(`[data-key="${key}"]`)]).find(isShown);
  const panel = [...shown, ...document.querySelectorAll("aside [tabindex]")].find((node) => node.hasAttribute("tabindex") && isShown(node));
  (twin || panel)?.focus({ preventScroll: true });
}
