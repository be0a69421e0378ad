// Ways to colour the map. Each gives a province's colour, and a legend of [colour, words].

const UNDEVELOPED = "#dcd8cf";
const BYSTANDER = "#efeadd";
const RELATION_COLOURS = {
  war: "#d9695a",
  truce: "#ecc46b",
  pact: "#a8cfa0",
  alliance: "#7fa6d6",
  neutral: BYSTANDER,
};
const CHOSEN = "#a996cf";
const BLOC_COLOURS = ["#7fa6d6", "#e08e79", "#8fbf88", "#e9c665", "#b79ad1", "#5fb8b0", "#eb9fc3", "#b08d62"];
const ARMY_COLOURS = ["#f7f1de", "#f3dca4", "#eebb74", "#e3935a", "#cf6a4d", "#a8464a"];

/** The groups that a relation joins, directly or through others. Each keeps the order of `members`. */
function groupsOf(members, joinedTo) {
  const groups = new Map(members.map((member) => [member, null]));
  const found = [];
  for (const member of members) {
    if (!groups.get(member)) {
      found.push([]);
      const reached = new Set([member]);
      for (const each of reached) {
        groups.set(each, found.at(-1));
        for (const other of joinedTo(each)) if (groups.has(other)) reached.add(other);
      }
    }
    groups.get(member).push(member);
  }
  return found;
}

function byOwner({ game, owners }) {
  return { colour: (province) => game.lands[owners[province]]?.colour ?? UNDEVELOPED, legend: [] };
}

function byAlliance({ game, owners, frame }) {
  const allies = (land) =>
    [...game.lands[land].relations.keys()].filter((other) => game.relation(land, other, frame) === "alliance");
  const blocs = groupsOf(game.ranking(frame).map((land) => land.number), allies).filter((bloc) => bloc.length > 1);
  const colours = new Map();
  const legend = [];
  for (const bloc of blocs) {
    const members = bloc.map((number) => game.lands[number]);
    // A bloc keeps its colour from turn to turn, unless a greater one has taken it.
    const wishes = BLOC_COLOURS.map((_, at) => BLOC_COLOURS[(Math.min(...bloc) + at) % BLOC_COLOURS.length]);
    const colour = wishes.find((wish) => !legend.some(([taken]) => taken === wish)) ?? members[0].colour;
    for (const number of bloc) colours.set(number, colour);
    legend.push([colour, `${members[0].name} and ${bloc.length > 2 ? `${bloc.length - 1} more` : members[1].name}`]);
  }
  return {
    colour: (province) => (owners[province] ? colours.get(owners[province]) ?? BYSTANDER : UNDEVELOPED),
    isPale: true,
    legend: [[BYSTANDER, "No ally"], ...legend.slice(0, 6)],
  };
}

function byRelation({ game, owners, frame, land }) {
  const colour = (owner) => (owner === land ? CHOSEN : RELATION_COLOURS[game.relation(land, owner, frame)] ?? BYSTANDER);
  const states = Object.entries(RELATION_COLOURS).map(([state, each]) => [each, spelledOut(state)]);
  return {
    colour: (province) => (owners[province] ? colour(owners[province]) : UNDEVELOPED),
    isPale: true,
    legend: [[CHOSEN, game.lands[land]?.name], ...states],
  };
}

/** One scale for the whole game, so that turns can be compared. */
function armySteps(game) {
  const peaks = game.provinces.map((province) => province.army.peak).filter(Boolean).sort((a, b) => a - b);
  const steps = [roundStep((peaks[Math.floor(peaks.length * 0.9)] ?? 0) / 2)];
  while (steps.length < ARMY_COLOURS.length - 1 && steps[0] > 1) steps.unshift(roundStep(steps[0] / 5));
  return steps;
}

function byArmy({ game, frame }) {
  const steps = (game.armySteps ??= armySteps(game));
  const army = (province) => game.provinces[province].army.at(frame);
  return {
    colour: (province) => ARMY_COLOURS[countWhile(steps, (step) => step <= army(province))],
    figure: army,
    isPale: true,
    legend: [
      [ARMY_COLOURS[0], `Under ${brief(steps[0])} troops`],
      ...steps.map((step, at) => [ARMY_COLOURS[at + 1], `${brief(step)}+`]),
    ],
  };
}

const VIEWS = { owner: byOwner, alliance: byAlliance, relation: byRelation, army: byArmy };
