import { previewInventory } from "../../commands/inventory/change.ts";
import {
  deleteLoadout,
  describeShortfall,
  previewLoadout,
  saveLoadout,
  switchLoadout,
} from "../../commands/party/loadouts.ts";
import { formatMass, t } from "../../i18n.ts";
import type { FigureActor } from "../../queries/actors.ts";
import { paceScale } from "../../queries/party.ts";
import type { Seen } from "../../queries/seen.ts";
import type { KeyNeeding } from "../../rules/refusal.ts";
import { ask } from "../dialogs.ts";
import { describeOutlook, describeSpeed } from "../gauges/labels.ts";
import { STATE_ICONS } from "../gauges/load-meter.ts";
import { asMounted } from "../gauges/pacer.ts";
import { asGesture } from "../inventory/commands.ts";
import { type MenuEntry, menuEntry } from "../menu.ts";
import { openLighten, openSharing } from "../on-demand.ts";
import type { SheetFeature, SheetState } from "../sheet-feature.ts";

function loadoutView(actor: FigureActor, name: string, seen: Seen): object[] {
  const preview = previewLoadout(actor, name, seen);
  if (!preview.ok) return [];
  const { load, movement } = asMounted(actor, preview.derived, seen);
  const planned = preview.operations.length > 0 ? previewInventory(preview.operations, {}, seen) : null;
  const summary = t(planned ? "Loadout.switch" : "Loadout.current", { name, state: load.state });
  return [
    {
      name,
      state: load.state,
      icon: STATE_ICONS[load.state],
      figures: `${formatMass(load.mass)} · ${describeSpeed(movement, paceScale())}`,
      isCurrent: !planned && preview.obstacles.length === 0,
      isRefused: planned?.ok === false,
      cost: planned?.ok && planned.payment?.description,
      hint: [summary, describeOutlook(planned), describeShortfall(preview)].filter(Boolean).join(" "),
    },
  ];
}

function panelView({ actor, editable, seen }: SheetState): object | null {
  if (!editable || !actor.isFigure()) return null;
  const loadouts = actor.system.loadouts.flatMap(({ name }) => loadoutView(actor, name, seen));
  return loadouts.length > 0 ? loadouts : null;
}

async function askToSave(actor: Actor.Implementation, value: string = ""): Promise<void> {
  const title = t("Loadout.save");
  const input = { label: t("Loadout.name"), value };
  const answer = await ask({ title, text: t("Loadout.saveHint"), input, buttons: { ok: t("Party.save") } });
  if (!answer) return;
  const name = answer.value.trim();
  if (actor.isFigure() && actor.system.loadouts.some((each) => each.name === name)) {
    // Renaming is the default, so that an extra press of Enter does not overwrite the saved loadout.
    const buttons = { rename: t("Loadout.rename"), replace: t("Loadout.replace") };
    const action = (await ask({ title, text: t("Loadout.taken", { name }), buttons }))?.action;
    if (action === "rename") return askToSave(actor, name);
    if (action !== "replace") return;
  }
  await saveLoadout(actor, name);
}

async function askToDelete(actor: FigureActor): Promise<void> {
  const options = actor.system.loadouts.map(({ name }) => ({ value: name, label: name }));
  const choice = { label: t("Loadout.which"), options };
  const answer = await ask({ title: t("Loadout.delete"), choice, buttons: { ok: t("Dialog.delete") } });
  if (answer) await deleteLoadout(actor, answer.chosen[0] ?? "");
}

function inventoryMenu(actor: Actor.Implementation): MenuEntry[] {
  const entry = (icon: string, key: KeyNeeding, run: () => unknown): MenuEntry =>
    menuEntry("party", icon, t(key), run);
  if (!actor.isFigure()) return [entry("scale-balanced", "Share.fromStash", () => openSharing(actor))];
  return [
    entry("feather", "Lighten.open", () => openLighten(actor)),
    entry("bookmark", "Loadout.save", () => askToSave(actor)),
    ...(actor.system.loadouts.length > 0 ? [entry("trash", "Loadout.delete", () => askToDelete(actor))] : []),
  ];
}

export const partyFeature: SheetFeature = {
  panels: { loadouts: { template: "party/panel", view: panelView } },
  gestures: ["switchLoadout"],
  actions: {
    lighten: ({ actor }) => openLighten(actor),
    saveLoadout: ({ actor }) => askToSave(actor),
    switchLoadout: ({ actor, target, event }) =>
      switchLoadout(actor, target.dataset.loadout ?? "", asGesture(event)),
  },
  inventoryMenu,
};
