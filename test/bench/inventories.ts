const PLACES = ["belt", "back", "worn", "hidden"];

/** An inventory in which a tenth of the items are containers, nested 4 deep, in no particular order. */
export function makeItems(length: number, random: () => number) {
  const pick = <Value>(list: Value[]) => list[Math.floor(random() * list.length)]!;
  const newId = () =>
    Array.from({ length: 16 }, () => pick("abcdefghijklmnopqrstuvwxyz0123456789".split(""))).join("");
  const containers: string[] = [];
  const items = Array.from({ length }, (_, index) => {
    const holds = index < length / 10;
    const containerId = holds
      ? index % 4
        ? containers.at(-1)!
        : null
      : random() < 0.8
        ? pick(containers)
        : null;
    const _id = newId();
    if (holds) containers.push(_id);
    const type = holds ? "container" : pick(["gear", "gear", "gear", "weapon", "coin", "clothing"]);
    const system = {
      mass: pick([0.01, 0.1, 0.25, 0.5, 1, 2]),
      quantity: holds ? 1 : pick([1, 1, 1, 2, 5]),
      place: containerId ? "container" : pick(PLACES),
      containerId,
    };
    return { _id, name: `${type} ${index}`, type, system, rank: random() };
  });
  const shuffled = items.sort((a, b) => a.rank - b.rank).map(({ rank: _rank, ...item }) => item);
  // As from storage, so that no string is shared between an id and the references to it.
  return JSON.parse(JSON.stringify(shuffled));
}

/** Strong enough never to be overburdened. */
export const PORTER = { abilities: { strength: 400 } };
