import { describeRefusal, t } from "../../i18n.ts";
import { notify, report } from "../../notify.ts";
import { type FigureActor, viewedSceneId } from "../../queries/actors.ts";
import { figureAfter } from "../../queries/figure-after.ts";
import { ownFigure } from "../../queries/party.ts";
import type { Seen } from "../../queries/seen.ts";
import { type Derived, deriveFigure } from "../../rules/figure/derive.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { openContext } from "../../rules/inventory/plan.ts";
import { arrangeLoadout, type Switch } from "../../rules/party/loadout/plan.ts";
import { type Loadout, slotsOf } from "../../rules/party/loadout/slots.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { announce, type Changed, type ChangeOptions } from "../inventory/change.ts";
import { planInputFor } from "../inventory/plan.ts";
import { seenBy } from "../pending/gestures.ts";
import { applyProposal, propose } from "./proposal.ts";

const MOST_LOADOUTS = 12;
const LONGEST_NAME = 40;

/** How many missing things, and how many obstacles, a message names. */
const MOST_NAMED = 3;

function findLoadout(
  actor: Actor.Implementation,
  name: string,
): Outcome<{ figure: FigureActor; loadout: Loadout }> {
  const own = ownFigure(actor);
  const loadout = own.ok && own.figure.system.loadouts.find((each) => each.name === name);
  if (!own.ok) return own;
  return loadout ? { ...own, loadout } : refuse("noLoadout", { name: String(name) });
}

async function store(figure: FigureActor, loadouts: Loadout[]): Promise<Outcome> {
  await figure.update({ system: { loadouts } });
  return { ok: true };
}

/** Saves where everything is now. A loadout of the same name is replaced. */
export async function saveLoadout(actor: Actor.Implementation, typed: string): Promise<Outcome> {
  const own = report(ownFigure(actor));
  if (!own.ok) return own;
  const name = typeof typed === "string" ? typed.trim() : "";
  if (!name || name.length > LONGEST_NAME) return report(refuse("badLoadoutName", { limit: LONGEST_NAME }));
  const { loadouts } = own.figure.system;
  const loadout = { name, slots: slotsOf(new Inventory(actor.figure)) };
  const index = loadouts.findIndex((each) => each.name === name);
  if (index >= 0) return store(own.figure, loadouts.with(index, loadout));
  if (loadouts.length >= MOST_LOADOUTS) return report(refuse("tooManyLoadouts", { limit: MOST_LOADOUTS }));
  return store(own.figure, [...loadouts, loadout]);
}

export async function deleteLoadout(actor: Actor.Implementation, name: string): Promise<Outcome> {
  const found = report(findLoadout(actor, name));
  if (!found.ok) return found;
  return store(
    found.figure,
    found.figure.system.loadouts.filter((each) => each !== found.loadout),
  );
}

/** The moves that switching would make, and the figures that it would give. */
export function previewLoadout(
  actor: Actor.Implementation,
  name: string,
  seen?: Seen,
): Outcome<Switch & { derived: Derived }> {
  const found = findLoadout(actor, name);
  if (!found.ok) return found;
  const context = openContext(planInputFor([actor.uuid], viewedSceneId(), seen));
  const draft = context.drafts.get(actor.uuid);
  if (!draft) return refuse("actorMissing");
  const arranged = arrangeLoadout(context, draft, found.loadout.slots);
  return { ok: true, ...arranged, derived: deriveFigure(figureAfter(actor, context, seen), draft.ruleset) };
}

/** What a switch cannot bring about, in words; empty if there is nothing. */
export function describeShortfall({ missing, obstacles }: Switch): string {
  const names = missing.slice(0, MOST_NAMED).join(", ") + (missing.length > MOST_NAMED ? ", …" : "");
  const reasons = [...new Set(obstacles.map(describeRefusal))].slice(0, MOST_NAMED);
  return [...(names ? [t("Loadout.missing", { names })] : []), ...reasons].join(" ");
}

/** Puts everything where a loadout has it, as far as can be. In combat that is paid for. */
export async function switchLoadout(
  actor: Actor.Implementation,
  name: string,
  options: ChangeOptions = {},
): Promise<Changed> {
  const seen = seenBy(options);
  const preview = previewLoadout(actor, name, seen);
  if (!preview.ok) return announce(preview, options.quiet);
  const outcome = await applyProposal(
    propose(preview.operations, () => seen.figureOf(actor)),
    options,
  );
  const shortfall = describeShortfall(preview);
  if (outcome.ok && shortfall && !options.quiet) notify("warn", `${name}: ${shortfall}`);
  return outcome;
}
