// The recorded game. Every question about a frame is a binary search, so no turn is dearer to
// reach than another. Lands, provinces and events are numbered from 1; frame 0 is the start.

async function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** How many leading items pass a test that, once failed, fails for all the rest. */
function countWhile(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

function runningSums(steps) {
  let sum = 0;
  return steps.map((step) => (sum += step));
}

const everyOther = (values, first) => values.filter((_, at) => at % 2 === first);

/** A number over time. */
class Track {
  constructor(changes) {
    this.frames = runningSums(everyOther(changes, 0));
    this.values = runningSums(everyOther(changes, 1));
  }

  #latest(frame) {
    return countWhile(this.frames, (changed) => changed <= frame) - 1;
  }

  at(frame) {
    return this.values[this.#latest(frame)] ?? 0;
  }

  since(frame) {
    return this.frames[this.#latest(frame)] ?? 0;
  }

  get peak() {
    return this.values.reduce((most, value) => Math.max(most, value), 0);
  }
}

/** Entries by number, each with a track for every figure. Entry 0 is left empty. */
function numbered(entries, figures) {
  const all = [];
  entries.forEach((entry, at) => {
    const tracks = Object.entries(figures).map(([name, changes]) => [name, new Track(changes[at])]);
    all[at + 1] = { ...entry, number: at + 1, ...Object.fromEntries(tracks) };
  });
  return all;
}

class GameHistory {
  /** With a `viewer`, it is the history as that land knew it. */
  constructor(data, viewer = 0) {
    const { name, seed, start, player, winner, words, why, views, motives = {}, votes, held, whyHeld } = data;
    Object.assign(this, { name, seed, start, player, winner, words, why, views, motives, votes, viewer, whyHeld, last: data.frames - 1 });
    /** The first frame that has figures. Of those before it, a save holds only the events. */
    this.firstFigures = held;
    const figures = data.figures[viewer] ?? data.figures[0];
    this.lands = numbered(data.lands, { ...data.landTracks, ...figures.ofLands });
    this.provinces = numbered(data.provinces, { ...data.provinceTracks, army: figures.garrisons });
    this.marches = figures.marches;
    /** The lands whose own view there is. Without fog or secrets, only events are hidden. */
    this.viewers = this.lands.filter(({ number }) => !data.hasSecrets || number in data.figures);
    this.lands.forEach((land) => Object.assign(land, { relations: new Map(), plans: [], opinions: [], bonds: [], treaties: [] }));
    for (const [one, other, changes] of data.relations) {
      const track = new Track(changes);
      this.lands[one].relations.set(other, track);
      this.lands[other].relations.set(one, track);
    }
    for (const [province, land, changes] of data.claims) (this.provinces[province].claims ??= []).push({ land, track: new Track(changes) });
    for (const name of ["opinions", "bonds"]) {
      for (const [land, other, word, changes] of data[name]) {
        this.lands[land][name].push({ other, word: words[word], track: new Track(changes) });
      }
    }
    for (const [one, other, word, changes] of figures.treaties) {
      const treaty = { word: words[word], track: new Track(changes) };
      this.lands[one].treaties.push({ ...treaty, other });
      this.lands[other].treaties.push({ ...treaty, other: one });
    }
    // A detail's track holds the number of a word, and an amount's the amount itself.
    const readers = { Details: (value) => words[value], Amounts: (value) => value };
    for (const what of ["land", "province"]) {
      for (const [name, read] of Object.entries(readers)) {
        for (const [number, section, label, changes] of figures[what + name]) {
          (this[`${what}s`][number].details ??= []).push({ section: words[section], label: words[label], read, track: new Track(changes) });
        }
      }
    }
    for (const [number, label, changes] of data.buildings) {
      (this.provinces[number].details ??= []).push({ section: "buildings", label: words[label], read: readers.Amounts, track: new Track(changes) });
    }
    for (const province of this.provinces.filter((province) => province.terrain.values.length)) {
      (province.details ??= []).push({ section: "terrain", label: "terrain", read: readers.Details, track: province.terrain });
    }
    this.nameLands(this.last);
    this.#readEvents(data.events, figures.sentences, new Map(data.eventTypes.map(([type, importance, tone]) => [type, { importance, tone }])));
    /** What the chronicle can be narrowed to: the main events, all, or one type. */
    this.kinds = ["", "*", ...[...new Set(this.events.map((event) => event.type))].sort()];
    this.#readWars(data.wars);
  }

  #readWars(wars) {
    this.warOf = new Map();
    this.wars = wars.map((given) => {
      const part = (name) => (given.events[name] ?? []).map((id) => this.event(id)).filter(Boolean);
      const [[start], [end]] = [part("declared"), part("ended")];
      const members = given.members.map(([land, side, losses, changes]) => ({ land, side, losses, fights: new Track(changes) }));
      const war = { ...given, part, members, score: new Track(given.score), from: start?.frame ?? 0, to: end?.frame ?? this.last, isOver: Boolean(end) };
      war.gains = given.gains.map(([taker, giver, reason, places, id]) => ({ taker, giver, reason: this.words[reason], places, event: this.event(id) }));
      for (const id of Object.values(given.events).flat()) if (!this.warOf.has(id)) this.warOf.set(id, war);
      return war;
    });
    this.warsById = new Map(this.wars.map((war) => [war.id, war]));
  }

  #readEvents(columns, sentences, types) {
    const notable = new Set(runningSums(columns.notable));
    const isKnown = (id) => !this.viewer || (columns.knowers[id]?.includes(this.viewer) ?? true);
    const cause = (id) => (columns.cause[id - 1] && isKnown(id - columns.cause[id - 1]) ? id - columns.cause[id - 1] : 0);
    this.eventsById = runningSums(columns.frame).map((frame, at) => (!isKnown(at + 1) ? undefined : {
      ...types.get(columns.type[at]),
      id: at + 1,
      frame,
      type: this.words[columns.type[at]],
      kind: this.words[columns.kind[at]],
      land: columns.land[at],
      other: columns.other[at],
      third: columns.third[at],
      province: columns.province[at],
      cause: cause(at + 1),
      text: sentences[at + 1] ?? columns.text[at],
      notable: notable.has(at + 1),
    }));
    this.events = this.eventsById.filter(Boolean);
    for (const event of this.events) {
      // A land's plan ends with the land.
      if (["strategy_changed", "land_destroyed"].includes(event.type)) this.lands[event.land]?.plans.push(event);
    }
  }

  /** Gives each land the name that it had then, or before its birth its first. */
  nameLands(frame) {
    this.lands.forEach((land) => (land.name = this.nameAt(land.number, frame)));
  }

  nameAt(number, frame) {
    const { names, id } = this.lands[number];
    return this.words[names.at(frame) || names.values[0]] ?? id;
  }

  /** The lands that claim a province, other than its sovereign. */
  claimants(province, frame) {
    return (province.claims ?? []).filter((claim) => claim.track.at(frame)).map((claim) => this.lands[claim.land]);
  }

  /** `motives.py` says what these hold. A land knows no motives but its own, and not how wrong it was. */
  motivesOf({ id }) {
    const [who, order, place, steps, belief] = this.motives[id] ?? [];
    const land = this.landById(who);
    return land && [0, land.number].includes(this.viewer) ? { land, order, place, steps, belief: !this.viewer && belief } : null;
  }

  /** How it ended, in a few words, if it has. */
  get outcome() {
    const finish = this.events.findLast((event) => event.type === "game_finished");
    return finish?.text.replace(/\.$/, "") ?? (this.winner ? `${this.nameAt(this.winner, this.last)} wins` : "");
  }

  /** The questions that have been put to a land, and that wait for its answer or for a vote to end. */
  questionsFor(land, frame) {
    const past = this.events.filter((event) => event.frame <= frame && event.type.startsWith("decision_"));
    const closed = new Set(past.map((event) => event.cause));
    return past.filter((event) => event.type === "decision_asked" && event.land === land && !closed.has(event.id));
  }

  landById(id) {
    return this.lands.find((land) => land?.id === id);
  }

  provinceById(id) {
    return this.provinces.find((province) => province?.id === id);
  }

  /** Whether gold, troops and scores are known for that frame. */
  hasFigures(frame) {
    return frame >= this.firstFigures;
  }

  /** A land's or a province's buildings, fields, goods or the like, as pairs of a label and a value. */
  details(piece, section, frame) {
    const present = (piece.details ?? []).filter((detail) => detail.section === section && detail.track.at(frame));
    return present.map(({ label, track, read }) => [label.replaceAll("_", " "), read(track.at(frame))]);
  }

  /** One of those, in every frame. */
  detail(piece, section, label) {
    return piece?.details?.find((detail) => detail.section === section && detail.label === label);
  }

  event(id) {
    return this.eventsById[id - 1];
  }

  /** The event, after all that led to it. */
  chain(event) {
    const chain = [event];
    while (chain.at(-1).cause && chain.at(-1).cause < chain.at(-1).id) chain.push(this.event(chain.at(-1).cause));
    return chain.reverse();
  }

  eventsIn(frame) {
    const before = (limit) => countWhile(this.events, (event) => event.frame < limit);
    return this.events.slice(before(frame), before(frame + 1));
  }

  marchesIn(frame) {
    const [lands, starts, steps, ends, troops] = this.marches[frame] ?? [[], []];
    const from = runningSums(starts);
    return runningSums(lands).map((land, at) => (
      { land, from: from[at], next: steps[at], to: ends[at] || steps[at], troops: troops[at] }
    ));
  }

  ownersAt(frame) {
    return Array.from(this.provinces, (province) => province?.owner.at(frame) ?? 0);
  }

  relation(one, other, frame) {
    return this.words[this.lands[one]?.relations.get(other)?.at(frame)] || "neutral";
  }

  /** From -100 to 100, for the first land's side. */
  warScore(one, other, frame) {
    const war = this.wars.find((each) => sideIn(each, one, frame) + sideIn(each, other, frame) === 3);
    return war ? war.score.at(frame) * (sideIn(war, one, frame) === 1 ? 1 : -1) : 0;
  }

  war(id) {
    return this.warsById.get(id);
  }

  /** For the attackers. */
  scoreOf(war, frame) {
    return war.isOver && frame >= war.to ? war.lastScore : war.score.at(frame);
  }

  /** What a land thinks of others, the strongest feeling first. Each is the sum of its reasons. */
  opinionsOf(land, frame) {
    const found = new Map();
    for (const { other, word, track } of land.opinions) {
      const value = track.at(frame);
      if (!value) continue;
      if (!found.has(other)) found.set(other, { other: this.lands[other], sum: 0, reasons: [] });
      found.get(other).sum += value;
      found.get(other).reasons.push([word, value]);
    }
    for (const { reasons } of found.values()) reasons.sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
    return [...found.values()].sort((a, b) => Math.abs(b.sum) - Math.abs(a.sum));
  }

  /** The lands that guarantee this one, or that are in the coalition against it. */
  boundTo(land, bond, frame) {
    return land.bonds.filter(({ word, track }) => word === bond && track.at(frame)).map(({ other }) => this.lands[other]);
  }

  /** The living lands, the highest score first. */
  ranking(frame) {
    const living = this.lands.filter((land) => land.alive.at(frame));
    return living.sort(
      (a, b) => b.score.at(frame) - a.score.at(frame) || b.population.at(frame) - a.population.at(frame) || b.provinces.at(frame) - a.provinces.at(frame),
    );
  }

  /** For each frame, the wars under way: all of them, or one land's. */
  warCounts(land) {
    const counts = new Array(this.last + 1).fill(0);
    for (const { from, to, members } of this.wars) {
      const theirs = members.filter((member) => !land || member.land === land);
      for (let frame = from; frame <= to; frame++) counts[frame] += Number(theirs.some((member) => member.fights.at(frame)));
    }
    return counts;
  }
}

/** 1 while the land fights with the attackers, 2 with the defenders, and else 0. */
const sideIn = (war, land, frame) => war.members.find((member) => member.land === land)?.fights.at(frame) ?? 0;
const involves = (event, land) => event.land === land || event.other === land || event.third === land;
