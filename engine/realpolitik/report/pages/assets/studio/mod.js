// Mod: where the history has parted, what was changed, and what mods have printed.

const MOST_PRINTED = 300;

/** Where the history that was played again leaves the one before. */
function partingWords() {
  const [{ start }, { frame, figures, compared }] = [page.game, page.studio.parting];
  const link = (at) => button("link", at ? `turn ${start + at}` : "the start", () => page.seek(at));
  if (frame !== null) return ["History parts at ", link(frame), "."];
  const same = compared ? `The events are the same up to turn ${start + compared}` : "No turn has been played yet";
  return [same, figures !== null && [", but gold or troops differ from ", link(figures)], "."];
}

class Modding {
  settings = new Settings();

  constructor() {
    onSubmit(byId("keep-mod"), async () => {
      const said = byId("keep-mod").querySelector("output");
      const file = await page.link.act(said, "keep_mod", { name: byId("mod-name").value });
      if (file) say(said, [`Wrote ${file}. Any command loads it with `, commandLine(`--mod ${file}`)]);
    });
  }

  show() {
    const changes = Object.entries(page.studio.changes);
    const takeBack = (key) => button("link", "Take back", () => this.settings.set({ [key]: null }), { "aria-label": `Take back ${key}` });
    this.settings.load();
    fill(byId("parting"), this.#parting());
    fill(byId("changes"), section("Changed here", changes.map(([key, value]) => div("row", span(`${key} = ${written(value)}`), takeBack(key)))));
    byId("keep-mod").hidden = !changes.length;
    fill(byId("printed"), section("Warnings", page.studio.warnings.map(warning)), section("What mods print", this.#printed()));
    for (const lines of byId("printed").querySelectorAll("pre")) lines.scrollTop = lines.scrollHeight;
  }

  #parting() {
    const { game, studio: { parting } } = page;
    if (!parting) return section("Live", remark("Save a mod or the scenario, or change a setting below. The game is then played again on the same dice."));
    const fresh = game.event(parting.after);
    return section("Since the last change",
      paragraph(partingWords()),
      !game.viewer && parting.before && [faint("No longer"), div("event to-come", parting.before.map((part) => span(part)))],
      fresh && [faint("New"), eventButton(fresh)]);
  }

  #printed() {
    const { game, turn, studio: { printed } } = page;
    if (game.viewer) return printed.length > 0 && remark("They may tell secrets, so they are shown only with “See all”.");
    const past = printed.filter(([when]) => when <= turn);
    return [
      past.length > 0 && html("pre", { tabindex: 0 }, past.slice(-MOST_PRINTED).map(([when, words]) => html("div", {}, faint(`${when}  `), words))),
      past.length < printed.length && remark(`${counted(printed.length - past.length, "line")} in later turns.`),
    ];
  }
}
