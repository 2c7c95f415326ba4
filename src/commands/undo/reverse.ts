import { type CardData, cardOf, saysUndone } from "../../chat/card.ts";
import { dataOf } from "../../data/adapter.ts";
import { SYSTEM_ID } from "../../id.ts";
import { findActor } from "../../queries/actors.ts";
import { withSignature } from "../../queries/inventory/signature.ts";
import { tokensFrom } from "../../queries/template-actors.ts";
import type { Plan } from "../../rules/inventory/operations.ts";
import { planUndo, type Reversal, reversalsOf } from "../../rules/inventory/undo.ts";
import { stageWrites } from "../../rules/inventory/writes.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { joined } from "../../writer/batch.ts";
import {
  type Act,
  deleting,
  documentOf,
  type Fields,
  holds,
  inverseOf,
  isFields,
  isPossible,
  updating,
  uuidOfWrite,
  type Write,
  writesIn,
} from "../../writer/write.ts";
import { itemWrites } from "../inventory/item-writes.ts";
import { planInputFor } from "../inventory/plan.ts";
import { isRenewal, withdrawing } from "./renewals.ts";
import { upsetsAfter } from "./upsets.ts";

// The one undo. It is worked out from an act's own writes, so a new kind of act needs no code to be taken back.

/** One write of an act, and the document's fields before it: all of them for a deletion, and none for a creation. */
export interface Difference {
  write: Write;
  before: Fields;
}

/** What an act changed, as plain data. Items have rules of their own, such as capacities, so they are kept apart. */
export interface Done {
  reversals: Reversal[];
  differences: Difference[];
}

/** Call it before the act is written. `gear` is the plan behind its writes of Items. Without one, as for a skill, they go back as any other write does. */
export function doneBy(act: Act, gear?: Pick<Plan, "drafts">): Done {
  const reversals = gear ? reversalsOf(gear, stageWrites(gear), (item) => withSignature(dataOf(item))) : [];
  const writes = joined(writesIn(act).filter(({ documentName }) => !gear || documentName !== "Item"));
  const differences = writes
    .filter((write) => !isRenewal(write, writes))
    .map((write) => ({
      write: write.action === "create" ? { ...write, data: { _id: write.data._id } } : write,
      before: inverseOf(write).data,
    }));
  return { reversals, differences };
}

type Entries = readonly { id?: string }[];

/** The entries of a list, such as a turn's spends, go back by their ids. A list without ids stays as it is. */
function revertedList(now: Entries, before: Entries, after: Entries): Entries {
  const lacking = (list: Entries, other: Entries): Entries =>
    list.filter((a) => a.id && !other.some((b) => holds(a, b) && holds(b, a)));
  const changed = new Set([...lacking(before, after), ...lacking(after, before)].map(({ id }) => id));
  return [...now.filter(({ id }) => !changed.has(id)), ...before.filter(({ id }) => changed.has(id))];
}

/** A number goes back by its difference. Any other value goes back only if it is still as the act left it. */
function reverted(now: unknown, before: unknown, after: unknown): unknown {
  if (typeof now === "number" && typeof before === "number" && typeof after === "number")
    return now + before - after;
  if (Array.isArray(now) && Array.isArray(after))
    return revertedList(now, Array.isArray(before) ? before : [], after);
  if (!isFields(now) || !isFields(after)) return holds(now, after) ? before : now;
  const earlier = isFields(before) ? before : {};
  return Object.fromEntries(
    Object.entries(after).map(([key, value]) => [key, reverted(now[key], earlier[key] ?? null, value)]),
  );
}

/** What a figure lost comes back, but not past its maximum if it has recovered since. */
function withinMaximum(changes: Fields, before: Fields, actor: Actor.Implementation): Fields {
  for (const bar of ["system.hp", "system.pool"]) {
    const [value, ...limits] = [changes, before, actor._source].map((each) =>
      foundry.utils.getProperty(each, `${bar}.value`),
    );
    const most = Math.max(...limits.map(Number), Number(foundry.utils.getProperty(actor, `${bar}.max`)));
    if (Number(value) > most) foundry.utils.setProperty(changes, `${bar}.value`, most);
  }
  return changes;
}

/** The chat keeps a card that has been undone, and says so. */
export function markingUndone(message: ChatMessage.Implementation, also: Partial<CardData> = {}): Write[] {
  return saysUndone(cardOf(message)) && message.isOwner
    ? [updating(message, { flags: { [SYSTEM_ID]: { card: { ...also, undone: true } } } })]
    : [];
}

/** A document that is gone by now has nothing to take back. */
function takingBack({ write, before }: Difference): Write[] {
  if (write.action === "create" && write.documentName === "ActiveEffect") return withdrawing(write);
  const document = documentOf(write);
  const { _id } = write.data;
  if (write.action === "delete")
    return [{ ...write, action: "create" as const, data: { ...before, _id } }].filter(isPossible);
  if (!document) return [];
  if (document instanceof ChatMessage) return markingUndone(document as ChatMessage.Implementation);
  if (write.action === "create") return document instanceof Actor ? [] : [deleting(document)];
  // A place is no amount. Going back by its difference could take a token that has since been moved off the map.
  if (write.documentName === "Token" && "x" in write.data && !holds(document._source, write.data)) return [];
  const changes = reverted(document._source, before, write.data) as Fields;
  const actor = findActor(document.uuid);
  return [updating(document, actor ? withinMaximum(changes, before, actor) : changes)];
}

/** The same for all of an act's differences. */
function takingAllBack(differences: readonly Difference[]): Write[] {
  const undone = differences.map((difference) => ({ ...difference, back: takingBack(difference) }));
  const upsets = undone.flatMap(({ back }) => back).flatMap(upsetsAfter);
  const isUpset = (write: Write): boolean =>
    upsets.some((each) => uuidOfWrite(each.write) === uuidOfWrite(write));
  return [
    ...undone.flatMap(({ write, back }) => (isUpset(write) ? [] : back)),
    ...upsets.flatMap(({ write, stands }) => (stands ? [] : withdrawing(write))),
  ];
}

function actorsMadeBy({ differences }: Done): Actor.Implementation[] {
  return differences
    .filter(({ write }) => write.action === "create" && write.documentName === "Actor")
    .flatMap(({ write }) => findActor(uuidOfWrite(write)) ?? []);
}

/** The act that takes another back, and keeps whatever has happened since. */
export function planReversal(done: Done, sceneId: string | null = null): Outcome<{ act: Act }> {
  const keys = done.reversals.map(({ key }) => key);
  const planned = planUndo(planInputFor(keys, sceneId), done.reversals);
  if (!planned.ok) return planned;
  // An actor that the act made goes again with its tokens. If somebody has put more into it, a stash that the act filled
  // stays. A beast or a cart that was bought must not, since its price comes back.
  const [made, { drafts }] = [actorsMadeBy(done), planned.plan];
  const allTokensOf = (actor: Actor.Implementation): TokenDocument.Implementation[] =>
    Object.values(tokensFrom(actor)).flat();
  const isLaden = (actor: Actor.Implementation): boolean =>
    [actor, ...allTokensOf(actor).map((token) => token.actor)].some((each) => each?.items.size);
  const laden = made.find((actor) => !drafts.has(actor.uuid) && isLaden(actor));
  if (laden) return refuse("unloadFirst", { name: laden.name });
  const emptied = made.filter(({ uuid }) => !drafts.get(uuid)?.entries.size);
  const act = [
    ...itemWrites(planned.plan).filter(({ parent }) => !emptied.some(({ uuid }) => uuid === parent)),
    ...emptied.flatMap((actor) => [...allTokensOf(actor), actor].map(deleting)),
    ...takingAllBack(done.differences),
  ];
  return { ok: true, act };
}
