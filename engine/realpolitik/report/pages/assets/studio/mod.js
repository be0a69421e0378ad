// Mod: where the history has parted, what was changed, and what mods have printed.

const MOST_PRINTED = 300;

class Modding {
  constructor(page) {
    this.page = page;
    this.settings = new Settings(page);
    onSubmit(byId("keep-mod"), async () => {
      const said = byId("keep-mod").querySelector("output");
      const file = await page.act(said, "keep_mod", { name: byId("mod-name").value });
      if (file) say(said, [`Wrote ${file}. Any command loads it with `, commandLine(`--mod ${file}`)]);
    });
  }

  show() {
    const { studio: { changes } } = this.page;
    this.settings.load();
    byId("parting").replaceChildren(...this.#parting());
    const line = ([key, value]) => row(
      html("span", {}, `${key} = ${written(value)}`),
      html("button", { class: "link", "aria-label": `Take back ${key}`, click: () => this.settings.set({ [key]: null }) }, "Take back"),
    );
    byId("changes").replaceChildren(...section("Changed here", Object.entries(changes).map(line)));
    byId("keep-mod").hidden = !Object.keys(changes).length;
    byId("printed").replaceChildren(...this.#printed());
    for (const lines of byId("printed").querySelectorAll("pre")) lines.scrollTop = lines.scrollHeight;
  }

  #parting() {
    const { page, page: { game, studio: { parting } } } = this;
    if (!parting) return section("Live", [html("p", { class: "faint" }, "Save a mod or the scenario, or change a setting below. The game is then played again on the same dice.")]);
    const [turn, text] = parting.before ?? [];
    const [old, fresh] = [!game.viewer && text, game.event(parting.after)];
    return section("Since the last change", [
      html("p", {}, partingWords(page)),
      ...(old ? [faint("No longer"), html("div", { class: "event to-come" }, html("span", {}, turn), html("span", {}, old))] : []),
      ...(fresh ? [faint("New"), eventButton(fresh, page)] : []),
    ]);
  }

  #printed() {
    const { game, turn, studio: { printed, warnings } } = this.page;
    const lines = game.viewer ? [] : printed.filter(([when]) => when <= turn).slice(-MOST_PRINTED);
    const later = printed.filter(([when]) => when > turn).length;
    return [
      ...section("Warnings", warnings.map((words) => html("p", { class: "bad" }, words))),
      ...section("What mods print", [
        lines.length > 0 && html("pre", { tabindex: 0 }, lines.map(([when, words]) => html("div", {}, faint(`${when}  `), words))),
        later > 0 && html("p", { class: "faint" }, `${counted(later, "line")} in later turns.`),
        printed.length > 0 && game.viewer > 0 && html("p", { class: "faint" }, "They may tell secrets, so they are shown only with “See all”."),
      ].filter(Boolean)),
    ];
  }
}
