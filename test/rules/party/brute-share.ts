// Tries every way to deal a small party's things out. It shares no code with the planner but `deriveFigure`.
import { deriveFigure } from "../../../src/rules/index.ts";
import { containersAround, contentsOf, isMovable } from "./figures.ts";

const BEHIND = "behind";
const sum = (list, amount) => list.reduce((total, each) => total + amount(each), 0);
const isFixed = ({ type, system }) => type === "container" && system.fixedMass != null;
const trueMass = (items) => sum(items, ({ system }) => system.mass * system.quantity);

/** The party's figures, pace and number encumbered, if its members had these loads of their own. */
export function scoreOf({ members, scale = "hexes" }, loads: number[], ruleset) {
  const derived = members.map(({ key, figure }, index) => {
    const riders = sum([...members.entries()], ([at, rider]) =>
      rider.mount === key ? rider.figure.system.bodyMass + loads[at] : 0,
    );
    const armor = figure.items.filter(({ type }) => type === "armor");
    const items = armor.map((item) => ({ ...item, system: { ...item.system, mass: 0 } }));
    return deriveFigure({ ...figure, items, riderMass: loads[index] + riders }, ruleset);
  });
  const walkers = derived.filter((_, index) => !members[index].mount);
  return {
    derived,
    speed: Math.min(
      ...walkers.map(({ movement }) => (scale === "hexes" ? movement.ma : movement.walk.meters)),
    ),
    encumbered: derived.filter(({ load }) => load.state !== "unencumbered").length,
  };
}

function unitsOf({ key, figure: { items } }) {
  const loose = items.filter(
    (item) => isMovable(items, item) && !containersAround(items, item).some(isFixed),
  );
  return loose.map((item) => {
    const sealed = isFixed(item) || item.system.locked ? contentsOf(items, item) : [];
    const alone = { ...item, system: { ...item.system, quantity: 1, place: "back", containerId: null } };
    const worth = ({ system }) => Math.round(system.value * 10);
    const value = worth(item) + sum(sealed, (inner) => worth(inner) * inner.system.quantity);
    return { key, item, value, mass: deriveFigure({ items: [alone, ...sealed] }).load.mass };
  });
}

function pocketsOf({ key, figure: { items } }) {
  return items
    .filter(
      (item) => isFixed(item) && !item.system.locked && !["container", "ground"].includes(item.system.place),
    )
    .map((item) => ({ key, item, room: item.system.capacity - trueMass(contentsOf(items, item)) }));
}

/** Every way to deal `count` things out to the places, each as a list with one place for each thing. */
function deals(count: number, places: unknown[]) {
  if (count === 0) return [[]];
  return places.flatMap((place, index) =>
    deals(count - 1, places.slice(index)).map((rest) => [place, ...rest]),
  );
}

/** The best score, or null where there are too many ways or a member cannot be helped. */
export function bestSharing(party, ruleset) {
  const { members, hoard } = party;
  const keys = members.map(({ key }) => key);
  const units = [...members, ...(hoard ? [hoard] : [])].flatMap(unitsOf);
  const pockets = members.flatMap(pocketsOf);
  const pinned = members.map(
    ({ key, figure }) =>
      deriveFigure(figure, ruleset).load.mass -
      sum(units, (unit) => (unit.key === key ? unit.mass * unit.item.system.quantity : 0)),
  );
  const isStuck = (loads) =>
    scoreOf(party, loads, ruleset).derived.some(({ load }) => load.state === "overburdened");
  if (isStuck(pinned)) return null;

  const search = (mayLeave) => {
    const options = units.map((unit) => {
      const packable = unit.item.type !== "container" ? pockets : [];
      return deals(
        unit.item.system.quantity,
        unit.mass > 0 ? [...keys, ...packable, ...(mayLeave(unit) ? [BEHIND] : [])] : keys,
      );
    });
    if (options.reduce((product, { length }) => product * length, 1) > 20_000) return undefined;
    let best = null;
    const judge = (dealt) => {
      const total = (place, key) =>
        sum(
          [...units.entries()],
          ([at, unit]) => unit[key] * dealt[at].filter((each) => each === place).length,
        );
      const placeOf = (id) => dealt[units.findIndex(({ item }) => item._id === id)]?.[0];
      const isPacked = (pocket) =>
        total(pocket, "mass") === 0 ||
        (total(pocket, "mass") < pocket.room + 1e-8 &&
          (placeOf(pocket.item._id) ?? pocket.key) === pocket.key);
      const loads = keys.map((key, index) => pinned[index] + total(key, "mass"));
      if (!pockets.every(isPacked) || isStuck(loads)) return;
      const moves = sum([...units.entries()], ([at, { key, item }]) => {
        const origin = placeOf(item.system.containerId) ?? (key === hoard?.key ? BEHIND : key);
        return new Set(dealt[at].filter((place) => place !== origin)).size;
      });
      const { speed, encumbered } = scoreOf(party, loads, ruleset);
      const found = {
        lostValue: total(BEHIND, "value"),
        lostMass: total(BEHIND, "mass"),
        speed,
        encumbered,
        moves,
      };
      const order =
        best &&
        (found.lostValue - best.lostValue ||
          Math.round((found.lostMass - best.lostMass) * 1e6) ||
          best.speed - speed ||
          encumbered - best.encumbered ||
          moves - best.moves);
      if (!best || order < 0) best = found;
    };
    const visit = (dealt) =>
      dealt.length === units.length
        ? judge(dealt)
        : options[dealt.length].forEach((deal) => visit([...dealt, deal]));
    visit([]);
    return best;
  };

  const keepingOwn = search((unit) => unit.key === hoard?.key);
  const best = keepingOwn === null ? search(() => true) : keepingOwn;
  const lossOf = (behind) => {
    const total = (key) =>
      sum(behind, ({ itemId, quantity }) => units.find(({ item }) => item._id === itemId)[key] * quantity);
    return { lostValue: total("value"), lostMass: total("mass") };
  };
  return best ? { ...best, lossOf } : null;
}
