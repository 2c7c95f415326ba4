import { type GroupCard, groupMessage } from "../../chat/card.ts";
import { whisperToGm } from "../../chat/post.ts";
import { asFigureItem } from "../../data/adapter.ts";
import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import { actorsWhere, findActor } from "../../queries/actors.ts";
import { quantityOf } from "../../rules/figure/item.ts";
import type { Stock } from "../../rules/inventory/stock.ts";
import { reversed } from "../../rules/inventory/undo.ts";
import type { Update } from "../../rules/inventory/writes.ts";
import { writeNow } from "../../writer/carry-out.ts";
import { finishSequel, storingSequel } from "../../writer/sequel.ts";
import { creating, deleting, isPossible, posting, updating, type Write } from "../../writer/write.ts";
import { adjusting } from "../combat/adjust.ts";
import { liftingMarks } from "../combat/damage.ts";
import { hungerEffects } from "../journey/vitals.ts";
import { markingUndone } from "../undo/reverse.ts";

// Format 2 wrote a change of gear in several steps. While one was under way, each of its holders had two Items for the
// bookkeeping: a permit, and a record of that holder's part. The change had happened once its last holder had applied it.

interface ChangeRecord {
  id: string;
  /** The actor that the record was made on. A copy of that actor has a copy of the record, which means nothing. */
  holder: string;
  holders: string[];
  applied: boolean;
  created: string[];
  emptied: string[];
  /** The values that its update replaced, and the stock that it left. */
  replaced: (Update & { after: Stock })[];
  /** What a journey had still to write, as JSON. */
  sequel?: { json: string };
}

/** The rest of a journey, or of undoing one. For an undo, `card` is the id of the journey's card. */
interface Passage {
  id: string;
  members: { uuid: string; healed: number; to: { hunger: number; effects: { _id: string }[] } }[];
  /** The UUIDs of the fallen whom it heals to above 0. */
  woken: string[];
  startTime: number;
  seconds: number;
  card: GroupCard | string;
}

type Bookkeeping = ChangeRecord | "permit" | undefined;

function bookkeepingOf(item: object | undefined): Bookkeeping {
  return foundry.utils.getProperty(item ?? {}, `flags.${SYSTEM_ID}.pending`) as Bookkeeping;
}

function telling({ card, startTime, seconds }: Passage): Write[] {
  const message = game.messages.get(typeof card === "string" ? card : card.id);
  if (typeof card === "string") return message ? markingUndone(message) : [];
  return message ? [] : [posting(groupMessage(card, { kind: "journey", endTime: startTime + seconds }))];
}

function finishing(passage: Passage): Write[] {
  const { id, members, woken, startTime: from, seconds } = passage;
  const vitals = members.flatMap(({ uuid, healed, to: { hunger, effects } }) => {
    const actor = findActor(uuid);
    if (!actor?.isFigure()) return [];
    const isHealed = foundry.utils.getProperty(actor, `flags.${SYSTEM_ID}.healedBy`) === id;
    const stale = hungerEffects(actor).filter((effect) => !effects.some(({ _id }) => _id === effect.id));
    return [
      ...(isHealed ? [] : [adjusting(actor, "hp.value", healed)]),
      ...(woken.includes(uuid) ? liftingMarks(actor) : []),
      updating(actor, { system: { modifiers: { hunger } } }),
      ...stale.map(deleting),
      ...effects.map((effect) => creating("ActiveEffect", uuid, effect)).filter(isPossible),
    ];
  });
  return [...vitals, ...telling(passage), storingSequel({ clock: { from, seconds } })];
}

/** Only each gain or loss is reversed, since somebody may have edited a stack since. */
function takingBack(actor: Actor.Implementation, { replaced }: ChangeRecord): Write[] {
  return replaced.flatMap(({ _id, sort, system, after }) => {
    const item = actor.items.get(_id);
    if (!item) return [];
    const gain = (after.quantity ?? 0) - (system.quantity ?? 0);
    const fields = reversed({ _id, before: system, after }, asFigureItem(item));
    return updating(item, {
      sort,
      system: fields ?? { ...system, quantity: Math.max(0, quantityOf(asFigureItem(item)) - gain) },
    });
  });
}

/** The writes that end one holder's part in a change, forward if the change has happened and else back. */
function ending(actor: Actor.Implementation, record: ChangeRecord): Write[] {
  const { id, holder, holders, applied, created, emptied, sequel } = record;
  const itemsOf = (ids: string[]): Item.Implementation[] =>
    ids.flatMap((each) => actor.items.get(each) ?? []);
  const empty = itemsOf([...created, ...emptied]).filter((item) => quantityOf(asFigureItem(item)) === 0);
  if (holder !== actor.uuid) return empty.map(deleting);
  if (!applied) return itemsOf(created).map(deleting);
  const decider = findActor(holders.at(-1) ?? "");
  if (!decider)
    return [...empty.map(deleting), posting(whisperToGm(t("Transfer.unknown", { name: actor.name })))];
  if ((bookkeepingOf(decider.items.get(id)) as ChangeRecord | undefined)?.applied)
    return [...empty.map(deleting), ...(sequel ? finishing(JSON.parse(sequel.json) as Passage) : [])];
  return [
    ...takingBack(actor, record),
    ...itemsOf(created).map(deleting),
    posting(whisperToGm(t("Transfer.undone", { name: actor.name }))),
  ];
}

/** An unlinked token also shows the bookkeeping of its sidebar actor, which goes when that actor's does. */
function endingAll(actor: Actor.Implementation): Write[] {
  const isOwn = (item: Item.Implementation): boolean => !actor.token?.baseActor?.items.has(item.id ?? "");
  return actor.items.contents.flatMap((item) => {
    const record = isOwn(item) && bookkeepingOf(item);
    return record ? [deleting(item), ...(record === "permit" ? [] : ending(actor, record))] : [];
  });
}

/** Finishes or takes back, in one write, every change that a world was saved in the middle of. */
export async function endFormat2Changes(): Promise<boolean> {
  const hasBookkeeping = ({ items }: { items?: object[] | null }): boolean => !!items?.some(bookkeepingOf);
  const writes = actorsWhere(hasBookkeeping).flatMap(endingAll);
  const isWritten = writes.length === 0 || (await writeNow(writes));
  await finishSequel();
  return isWritten;
}

/** An actor that was exported in the middle of a change brought the bookkeeping along. */
export async function dropBookkeeping(actor: Actor.Implementation): Promise<boolean> {
  const ids = endingAll(actor).flatMap(({ action, data }) => (action === "delete" ? data._id : []));
  return (
    ids.length === 0 ||
    (await actor.deleteEmbeddedDocuments("Item", [...new Set(ids)]))?.length === new Set(ids).size
  );
}
