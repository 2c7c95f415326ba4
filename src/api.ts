import { useItem } from "./apps/combat/shortcuts.ts";
import { openCreation } from "./apps/creation/creation-window.ts";
import { openSearch } from "./apps/loot/search-window.ts";
import { showSteps } from "./apps/movement/diagram.ts";
import {
  openAward,
  openCheck,
  openClock,
  openFigureImport,
  openGearImport,
  openJourney,
  openLevelUp,
  openLighten,
  openSharing,
} from "./apps/on-demand.ts";
import { openParty } from "./apps/party/party-window.ts";
import { openCounter } from "./apps/trade/counter-window.ts";
import { applyRoll } from "./commands/combat/apply-roll.ts";
import { applyCardDamage, undoCardDamage } from "./commands/combat/damage-card.ts";
import { answerCheck, askCheck } from "./commands/combat/hazard.ts";
import { awardExperience, undoAward } from "./commands/growth/award.ts";
import { changeInventory } from "./commands/inventory/change.ts";
import { setDenominations } from "./commands/inventory/denominations.ts";
import { exportGear, importGear } from "./commands/inventory/gear-lists.ts";
import { previewForMacro } from "./commands/inventory/shown-plan.ts";
import { proposeProvisions } from "./commands/journey/provisions.ts";
import { buyCarrier } from "./commands/trade/carriers.ts";
import { rest, travel } from "./commands/journey/travel.ts";
import { undoJourney } from "./commands/journey/undo.ts";
import { disengage } from "./commands/movement/engagement.ts";
import { proposeLightening } from "./commands/party/lighten.ts";
import { gatherLoot } from "./commands/party/loot.ts";
import { setPartyMembers } from "./commands/party/members.ts";
import { applyProposal } from "./commands/party/proposal.ts";
import { returnToOwners } from "./commands/party/reclaim.ts";
import { proposeSharing, shareLoad } from "./commands/party/share.ts";
import { passTime } from "./commands/pass-time.ts";
import { confirmRoll } from "./commands/retrieval/endings.ts";
import { setFormulas } from "./commands/setup/formulas.ts";
import { loadPractice } from "./commands/setup/practice.ts";
import { setRuleset } from "./commands/setup/ruleset.ts";
import { importFigures } from "./commands/setup/stat-blocks.ts";
import { chargeEach, payEach } from "./commands/trade/wages.ts";
import { activeDenominations } from "./data/denomination-setting.ts";
import { activeFormulas } from "./data/formulas.ts";
import { activeRuleset } from "./data/ruleset-setting.ts";
import { caughtFaults } from "./fallback.ts";
import { newTreasure } from "./queries/growth.ts";
import { engagementOf } from "./queries/movement/engagement.ts";
import { partyMembers } from "./queries/party.ts";
import { readClock } from "./queries/timers.ts";

/** The part of `game.system.api` that needs a world. */
export const WORLD_API = {
  activeRuleset,
  setRuleset,
  activeDenominations,
  setDenominations,
  payEach,
  chargeEach,
  buyCarrier,
  activeFormulas,
  setFormulas,
  loadPractice,
  changeInventory,
  previewInventory: previewForMacro,
  importGear,
  exportGear,
  importFigures,
  useItem,
  confirmRoll,
  applyCardDamage,
  undoCardDamage,
  applyRoll,
  askCheck,
  answerCheck,
  engagementOf,
  disengage,
  partyMembers,
  setPartyMembers,
  proposeLightening,
  proposeProvisions,
  proposeSharing,
  applyProposal,
  shareLoad,
  travel,
  rest,
  undoJourney,
  passTime,
  readClock,
  awardExperience,
  undoAward,
  newTreasure,
  returnToOwners,
  gatherLoot,
  openAward,
  openClock,
  openCheck,
  openCounter,
  openCreation,
  openFigureImport,
  openGearImport,
  openJourney,
  openLevelUp,
  openLighten,
  openParty,
  openSearch,
  openSharing,
  showSteps,
  caughtFaults,
} as const;
