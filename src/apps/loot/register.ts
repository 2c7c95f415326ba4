import { fallenInView, foesAmong, gatherLoot } from "../../commands/party/loot.ts";
import { orSkip } from "../../fallback.ts";
import { changesTo, onEach } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import { fallenBeside, lootOn } from "../../queries/inventory/fallen.ts";
import { unlessBusy } from "../clicks.ts";
import { addDirectoryButton, hudButton, onTokenHud } from "../dom.ts";
import { openSharing } from "../on-demand.ts";
import { askBeforeDeletingTokens } from "./deleting-tokens.ts";
import { openSearch, SEARCH_ICON } from "./search-window.ts";

const GATHER_ICON = "fa-solid fa-sack-dollar";

/** One act fires many hooks. */
const SETTLE_MILLISECONDS = 100;

/** Each turn selects its token, so a lone selection is taken as meant only from that token's HUD. */
function selectedFoes(from: "hud" | "sidebar"): TokenDocument.Implementation[] {
  const selected = canvas.tokens?.controlled.map(({ document }) => document) ?? [];
  return from === "hud" || selected.length > 1 ? foesAmong(selected) : [];
}

/** Gathers from the selected foes, or else from all the fallen, and goes on to Share the load. */
function gatherAndShare(from: "hud" | "sidebar"): Promise<unknown> {
  return unlessBusy("gatherLoot", async () => {
    const foes = selectedFoes(from);
    const outcome = await gatherLoot(foes.length > 0 ? foes : undefined);
    if (outcome.ok) await openSharing(outcome.stash);
  });
}

function addHudButtons(token: TokenDocument.Implementation, hud: HTMLElement): void {
  const { actor } = token;
  const column = hud.querySelector(".col.right");
  if (actor?.isOwner && fallenBeside(actor, token.parent?.id ?? null).length > 0)
    column?.append(hudButton(SEARCH_ICON, t("Loot.search"), () => openSearch(actor)));
  if (game.user.isGM && foesAmong([token]).length > 0 && lootOn(token).length > 0)
    column?.append(hudButton(GATHER_ICON, t("Loot.gather"), () => gatherAndShare("hud")));
}

/** The Actors tab has the button only while there is something to gather. */
function offerGathering(directory: HTMLElement): void {
  const hasLoot = [...selectedFoes("sidebar"), ...fallenInView()].some((token) => lootOn(token).length > 0);
  if (!hasLoot) return directory.querySelector(".pp-gather-loot")?.remove();
  addDirectoryButton(directory, "pp-gather-loot", GATHER_ICON, t("Loot.gather"), () =>
    gatherAndShare("sidebar"),
  );
}

export function registerLoot(): void {
  orSkip("Token layer", askBeforeDeletingTokens);
  onTokenHud(addHudButtons);
  // The tab can be popped out, and then there are two.
  const directories = new Map<object, HTMLElement>();
  const offer = (): void => orSkip("Actors tab", () => directories.forEach(offerGathering));
  const offerSoon = foundry.utils.debounce(offer, SETTLE_MILLISECONDS);
  Hooks.on("renderActorDirectory", (app, element) => {
    if (game.user.isGM) directories.set(app, element);
    offer();
  });
  onEach(
    [...changesTo("Actor", "Item", "ActiveEffect", "Token", "Combatant"), "controlToken", "canvasReady"],
    () => {
      if (directories.size > 0) offerSoon();
    },
  );
}
