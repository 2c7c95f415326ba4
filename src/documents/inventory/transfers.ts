import { tellGm } from "../../chat/post.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import type { Arrival, FigureItem } from "../../rules/figure/item.ts";
import { settleArrivals, type Verdict } from "../../rules/inventory/arrivals.ts";
import { Draft } from "../../rules/inventory/draft.ts";
import type { Plan } from "../../rules/inventory/operations.ts";
import { stageWrites } from "../../rules/inventory/writes.ts";
import type { Outcome } from "../../rules/refusal.ts";
import { actorsWhere, findActor } from "../find.ts";
import { enqueue } from "../requests/queue.ts";
import { writerFor } from "../requests/requests.ts";
import { commit } from "./commit.ts";

const RETRY_MS = 3000;

/** The actors that may hold items whose transfer has not been finished or undone, and when to settle each. */
const unsettled = new Map<string, number>();
let retry: ReturnType<typeof setTimeout> | undefined;
let warned = false;

function arrivalsOf(items: readonly FigureItem[] = []): Arrival[] {
  return items.flatMap((item) => item.system?.arrival ?? []);
}

/** A transfer that this client did not begin may still be under way in another tab, so it is given a moment. */
function notice(key: string): void {
  if (!unsettled.has(key)) unsettled.set(key, Date.now() + RETRY_MS);
}

/** A transfer belongs to the user who began it for as long as they are connected. */
function isOursToSettle(actor: Actor.Implementation, arrivals: readonly Arrival[]): boolean {
  const isOurs = ({ by }: Arrival): boolean =>
    by === game.user.id || (!game.users.get(by)?.active && !!writerFor([actor])?.isSelf);
  return arrivals.every(isOurs);
}

async function settle(key: string, due: number): Promise<void> {
  const actor = findActor(key);
  const arrivals = arrivalsOf(actor?.figure.items);
  if (!actor || arrivals.length === 0) return void unsettled.delete(key);
  if (Date.now() < due || !isOursToSettle(actor, arrivals)) return;
  const draft = new Draft({ key, figure: actor.figure }, activeRuleset());
  const names = settleArrivals(draft, (source) => findActor(source)?.figure);
  if (!(await commit(stageWrites({ drafts: new Map([[key, draft]]) }, game.user.id)))) {
    if (!warned) notify("error", t("Transfer.unfinished", { name: actor.name }));
    warned = true;
    return;
  }
  // An emptied arrival whose deletion failed still carries its record.
  if (arrivalsOf(findActor(key)?.figure.items).length === 0) unsettled.delete(key);
  const describe = (verdict: Verdict): string =>
    t(`Transfer.${verdict}`, { name: actor.name, items: names[verdict].slice(0, 5).join(", ") });
  if (names.held.length > 0) notify("warn", describe("held"));
  if (names.unclear.length > 0) await tellGm(describe("unclear"));
}

async function settleAll(): Promise<Outcome> {
  for (const [key, due] of Array.from(unsettled)) await settle(key, due);
  clearTimeout(retry);
  if (unsettled.size > 0) retry = setTimeout(() => void enqueue(settleAll), RETRY_MS);
  else warned = false;
  return { ok: true };
}

/** Settles what can be settled, and tells whether these actors are clear of unfinished transfers. */
export async function areSettled(keys: readonly string[]): Promise<boolean> {
  keys.forEach(notice);
  await settleAll();
  const sources = [...unsettled.keys()].flatMap((key) =>
    arrivalsOf(findActor(key)?.figure.items).map(({ from }) => from),
  );
  return !keys.some((key) => unsettled.has(key) || sources.includes(key));
}

/** Carries a plan out, and then finishes or undoes the transfers in it. */
export async function writePlan(plan: Plan): Promise<boolean> {
  const staged = stageWrites(plan, game.user.id);
  for (const { key, creates } of staged)
    if (creates.some(({ system }) => system.arrival)) unsettled.set(key, 0);
  const done = await commit(staged);
  await settleAll();
  return done;
}

/** Finds transfers that a client left half done. */
export function recoverTransfers(): void {
  const hasArrivals = ({ items }: { items?: FigureItem[] | null }): boolean =>
    arrivalsOf(items ?? []).length > 0;
  for (const { uuid } of actorsWhere(hasArrivals)) notice(uuid);
  void enqueue(settleAll);
}
