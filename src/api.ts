import { openGearImport } from "./apps/exchange/import-window.ts";
import { setFormulas } from "./apps/fight/formulas.ts";
import { useItem } from "./apps/fight/shortcuts.ts";
import { showSteps } from "./apps/movement/diagram.ts";
import { openLighten } from "./apps/party/lighten-window.ts";
import { openParty } from "./apps/party/party-window.ts";
import { openSharing } from "./apps/party/share-window.ts";
import { activeDenominations } from "./data/denomination-setting.ts";
import { activeFormulas } from "./data/formulas.ts";
import { activeRuleset } from "./data/ruleset-setting.ts";
import { setDenominations } from "./documents/denominations.ts";
import { exportGear, importGear } from "./documents/gear-lists.ts";
import { changeInventory } from "./documents/inventory/change.ts";
import { previewForMacro } from "./documents/inventory/shown-plan.ts";
import { partyMembers, setPartyMembers } from "./documents/party/members.ts";
import { applyProposal } from "./documents/party/proposal.ts";
import { proposeSharing, shareLoad } from "./documents/party/share.ts";
import { applyCardDamage, undoCardDamage } from "./documents/play/damage-card.ts";
import { confirmRoll } from "./documents/retrieval/settle.ts";
import { loadPractice } from "./documents/setup/practice.ts";
import { setRuleset } from "./documents/setup/ruleset.ts";

/** The part of `game.system.api` that needs a world. */
export const WORLD_API = {
  activeRuleset,
  setRuleset,
  activeDenominations,
  setDenominations,
  activeFormulas,
  setFormulas,
  loadPractice,
  changeInventory,
  previewInventory: previewForMacro,
  importGear,
  exportGear,
  useItem,
  confirmRoll,
  applyCardDamage,
  undoCardDamage,
  partyMembers,
  setPartyMembers,
  proposeSharing,
  applyProposal,
  shareLoad,
  openGearImport,
  openLighten,
  openParty,
  openSharing,
  showSteps,
} as const;
