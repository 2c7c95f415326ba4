import { publish } from "../api.ts";
import { openLighten } from "../apps/party/lighten-window.ts";
import { addPartyButton, openParty } from "../apps/party/party-window.ts";
import { openSharing } from "../apps/party/share-window.ts";
import { registerPartySetting } from "../data/party-setting.ts";
import { PackActor } from "../documents/actor.ts";
import { registerItemPiles } from "../documents/item-piles.ts";
import { addMethods } from "../documents/methods.ts";
import { lighten } from "../documents/party/lighten.ts";
import { deleteLoadout, previewLoadout, saveLoadout, switchLoadout } from "../documents/party/loadouts.ts";
import { partyMembers, setPartyMembers } from "../documents/party/members.ts";
import { applyProposal } from "../documents/party/proposal.ts";
import { proposeSharing, shareLoad } from "../documents/party/share.ts";
import { SYSTEM_ID } from "../id.ts";

export function registerParty(): void {
  registerPartySetting();
  registerItemPiles();
  addMethods(PackActor, { lighten, saveLoadout, previewLoadout, switchLoadout, deleteLoadout });
  publish({
    partyMembers,
    setPartyMembers,
    proposeSharing,
    applyProposal,
    shareLoad,
    openParty,
    openSharing,
    openLighten,
  });
  game.keybindings.register(SYSTEM_ID, "openParty", {
    name: "PACKPACE.Party.title",
    editable: [
      { key: "KeyP", modifiers: ["Shift" as foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS] },
    ],
    onDown: () => {
      void openParty();
      return true;
    },
  });
  Hooks.on("renderActorDirectory", (_app, element) => addPartyButton(element));
}
