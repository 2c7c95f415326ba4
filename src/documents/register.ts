import { PackActor } from "./actor.ts";
import { allActors } from "./find.ts";
import { registerFormat, upgradeWorld } from "./format/format.ts";
import { bringContents } from "./inventory/loose.ts";
import { recoverTransfers } from "./inventory/transfers.ts";
import { PackItem } from "./item.ts";
import { enqueue } from "./requests/queue.ts";
import { listenForRequests } from "./requests/requests.ts";
import { trackRiders } from "./riders.ts";

export function registerDocuments(): void {
  registerFormat();
  CONFIG.Actor.documentClass = PackActor;
  CONFIG.Item.documentClass = PackItem;
  // Foundry prepares no actor again when a setting changes.
  Hooks.on("packAndPace.rulesChanged", () => allActors().forEach((actor) => actor.reset()));
  Hooks.on("createItem", (item, options, userId) => {
    const isOurs = "packAndPaceCount" in options;
    if (userId === game.user.id && item.type === "container" && !item.actor && !isOurs)
      void bringContents(item);
  });
  Hooks.once("ready", () => {
    void enqueue(async () => {
      await upgradeWorld();
      return { ok: true };
    });
    trackRiders();
    recoverTransfers();
    listenForRequests();
    Hooks.on("userConnected", recoverTransfers);
  });
}
