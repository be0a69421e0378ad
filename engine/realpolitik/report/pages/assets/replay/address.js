// What is being looked at, kept in the address so that a link or a reload returns to it.

function readAddress({ game, chronicle }) {
  const given = new URLSearchParams(location.hash.slice(1));
  const whole = (name) => Math.trunc(Number(given.get(name))) || 0;
  const event = game.event(whole("event"));
  const land = game.lands.find((it) => it?.id === given.get("land"))?.number ?? 0;
  return {
    frame: event?.frame ?? clamp(whole("turn") - game.start, 0, game.last),
    view: Object.hasOwn(VIEWS, given.get("view")) ? given.get("view") : "owner",
    kind: chronicle.kinds.includes(given.get("kind")) ? given.get("kind") : "",
    land,
    event: event?.id ?? 0,
    tab: land && !event && !given.has("kind") ? "dossier" : "chronicle",
  };
}

function writeAddress({ game, state: { frame, view, land, kind, event } }) {
  const chosen = { view: view !== "owner" && view, land: game.lands[land]?.id, kind, event };
  const entries = [["turn", game.start + frame], ...Object.entries(chosen).filter(([, value]) => value)];
  history.replaceState(null, "", `#${new URLSearchParams(entries)}`);
}
