// Why a land acted: what it weighed or rolled, and the command that tells the rest.

const source = (place) => place && html("code", {}, place);

function optionNode({ label, score, remark, isChosen, terms }) {
  const termRow = ([name, value, place]) =>
    html("div", { class: "term" }, html("span", {}, name, " ", source(place)), html("span", { class: value.startsWith("-") ? "bad" : "" }, value));
  return html(
    "div",
    { class: `option ${isChosen ? "chosen" : ""}` },
    html("div", { class: "term total" }, html("span", {}, label, remark && faint(`, ${remark}`)), html("span", {}, score)),
    terms.map(termRow),
  );
}

/** Nothing, for an event that no AI decided on. */
function motivesNode(event, game, isOpen) {
  const motives = game.motivesOf(event);
  if (!motives) return null;
  const { land, order, place, steps } = motives;
  return html(
    "details",
    { class: "motives", "data-motives": event.id, ...(isOpen && { open: "" }) },
    html("summary", {}, `Why ${land.name} did so`),
    steps.flatMap((step) => [html("p", {}, step.text, " ", source(step.place)), ...step.options.map(optionNode)]),
    order && html("p", { class: "faint" }, `order: ${order} `, source(place)),
  );
}

const shellWord = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);

function whyCommand(game, land, other, frame) {
  const words = [game.why ?? "realpolitik why SAVE", "--land", shellWord(land.id), ...(other ? ["--other", shellWord(other.id)] : []), "--turn", game.start + frame];
  const code = commandLine(words.join(" "));
  const click = async ({ currentTarget }) => {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      currentTarget.textContent = "Copied";
    } catch {
      currentTarget.textContent = "Selected";
    }
  };
  return html(
    "div",
    { class: "why" },
    html("div", { class: "command" }, code, html("button", { class: "link", "data-key": "copy", click }, "Copy")),
    !game.why && html("p", { class: "faint" }, "No command line makes this game. Save it, and put the file in place of SAVE."),
  );
}
