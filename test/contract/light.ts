import { type Checks, same, until } from "./check.ts";

const TORCH = { place: "hand", light: { bright: 6, dim: 12, minutes: null } };

export const LIGHT: Checks = {
  async "A token shines with its prepared light, and a source needs no document"(stage) {
    const actor = await stage.actor({ items: [{ name: "Torch", type: "gear", system: TORCH }] });
    const token = await stage.token({ actorId: actor.id, actorLink: true });
    const [torch] = actor.items.contents;
    // A token that is deleted leaves its piles behind as new actors.
    stage.afterwards(() => torch.delete());
    await torch.light();
    await until(() => token.object.light?.data.dim >= 600, "the token's light");
    same([token.light.dim, token._source.light.dim], [12, 0], "the prepared and the stored radius");
    await torch.moveTo("ground");
    const isSpot = ({ sourceId, data }) => sourceId.includes("dropped") && data.dim === 600;
    await until(() => [...canvas.effects.lightSources.values()].some(isSpot), "the lit spot");
  },

  async "A round passes the seconds of CONFIG.time.roundTime"(stage) {
    const { combat } = await stage.fighter();
    same(combat.getTimeDelta(1, 0, 2, 0), CONFIG.time.roundTime, "the time from one round to the next");
  },
};
