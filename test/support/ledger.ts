/** Counts goods from Foundry's documents alone, with none of the system's code. Goods are `{ name: quantity }`. */

export const tokensOf = ({ game }, actor) =>
  game.scenes.contents.flatMap(({ tokens }) => tokens.filter(({ actorId }) => actorId === actor.id));

export const isOpen = (actor) => actor.hasPlayerOwner || !!actor.system.lootable;

const containerOf = (item) =>
  item.system.place === "container" ? item.parent.items.get(item.system.containerId) : undefined;

const outwardFrom = (item) => (item ? [item, ...outwardFrom(containerOf(item))] : []);

export const withContents = (item) => item.parent.items.filter((each) => outwardFrom(each).includes(item));

export const isOnMap = (item) => {
  const { place, ground } = outwardFrom(item).at(-1).system;
  return place === "ground" && !!ground;
};

export function goodsIn(items, sign = 1, goods = {}) {
  for (const { name, system } of items) {
    goods[name] = (goods[name] ?? 0) + sign * (system.quantity ?? 1);
    if (goods[name] === 0) delete goods[name];
  }
  return goods;
}

/** What there should be in the world: all that a GM made on purpose, less what a GM destroyed on purpose. */
export class Ledger {
  goods = {};
  /** The ids of open actors whose last unlinked token is gone. What they still list went with that token. */
  spent = new Set();
  /** The ids of the stashes of leftovers that `keepLeftovers` has counted. */
  judged = new Set();

  add = (items) => void goodsIn(items, 1, this.goods);
  remove = (items) => void goodsIn(items, -1, this.goods);

  /**
   * Who has the goods of a sidebar actor: each of its unlinked tokens, or else the actor itself.
   * Beside a linked token, an unlinked one only shows the actor's goods again.
   */
  holdersOf(client, actor) {
    const tokens = tokensOf(client, actor);
    if (tokens.some(({ actorLink }) => actorLink)) return [actor];
    return tokens.length > 0 || this.spent.has(actor.id) ? tokens.map((token) => token.actor) : [actor];
  }

  holders(client) {
    return client.game.actors.contents.flatMap((actor) => this.holdersOf(client, actor));
  }

  /**
   * Linking cannot tell a gift to a sidebar actor from a copy of what has left its token, so it leaves both in a closed
   * stash for the GM to judge. A GM who keeps the copies makes them on purpose.
   */
  keepLeftovers(client) {
    for (const stash of client.game.actors) {
      if (!stash.name.startsWith("Left over from") || isOpen(stash) || this.judged.has(stash.id)) continue;
      this.judged.add(stash.id);
      const excess = this.errors(client);
      for (const [name, held] of Object.entries(goodsIn(stash.items)))
        if (excess[name] > 0) this.add([{ name, system: { quantity: Math.min(held, excess[name]) } }]);
    }
  }

  /** By name, how many there are too many, or too few. */
  errors(client) {
    const expected = Object.entries(this.goods).map(([name, quantity]) => ({ name, system: { quantity } }));
    return goodsIn(expected, -1, goodsIn(this.holders(client).flatMap(({ items }) => items.contents)));
  }
}
