// What the server has to tell, over the map: a mod's failure, a game played again, and its own end.

const warning = (words) => html("p", { class: "bad" }, words);

class Notices {
  #shown = {};

  /** A notice is built anew only when its `subject` changes, since a screen reader would read it out again. */
  #put(id, subject, build) {
    byId(id).hidden = !subject;
    if (subject && this.#shown[id] !== JSON.stringify(subject)) fill(byId(id), build());
    this.#shown[id] = JSON.stringify(subject);
  }

  showGone(isGone) {
    const { autosave } = page.studio;
    const advice = autosave ? ["Your game is saved. To go on: ", commandLine(`realpolitik studio ${shellWord(autosave)}`)] : "To go on, start the studio again.";
    this.#put("gone", isGone, () => [div("heading", bold("The studio has stopped")), paragraph("You can still look through this history. ", advice)]);
  }

  show() {
    const [{ fault, isReloading }, { parting, replays }] = [page.link.status, page.studio];
    const dismiss = () => page.link.send("dismiss").catch(() => {});
    this.#put("fault", fault, () => [
      div("heading", bold(fault.place ? `An error at ${fault.place}` : "An error"), closeButton("Close", dismiss)),
      html("pre", {}, fault.text),
      fault.excerpt && excerptNode(fault.excerpt, 2),
      fault.printed.length > 0 && html("pre", {}, faint("Printed just before:\n"), fault.printed.join("\n")),
      remark("The map shows the last good history. Mend the file and save it, and the game is played again."),
    ]);
    const close = () => {
      this.closed = replays;
      byId("replayed").hidden = true;
    };
    this.#put("replayed", isReloading || (!fault && this.closed !== replays && parting && [parting, replays]), () =>
      div("heading", span(isReloading ? "Playing it again…" : ["Played again. ", partingWords()]), closeButton("Close", close)));
  }
}
