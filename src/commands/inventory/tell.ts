import { flagsOf } from "../../chat/card.ts";
import { type Message, whisperedLine } from "../../chat/post.ts";
import { formatList, t } from "../../i18n.ts";
import { findActor, nameAmong, owns } from "../../queries/actors.ts";
import { isConscious } from "../../queries/defeat.ts";
import { partyMembers } from "../../queries/party.ts";
import { field, type FigureItem, quantityOf } from "../../rules/figure/item.ts";
import { getOrAdd } from "../../rules/get-or-add.ts";
import type { Draft } from "../../rules/inventory/draft.ts";
import { Inventory, isLockedAway } from "../../rules/inventory/inventory.ts";
import { holdersIn } from "../../rules/inventory/kinds.ts";
import type { Move, Operation, Plan } from "../../rules/inventory/operations.ts";

/** A line names this many stacks for each pair of holders, and this many pairs. */
const MOST = 4;

/** What passed from one holder to another: the quantities by name. */
interface Handed {
  from: Actor.Implementation;
  to: Actor.Implementation;
  things: Map<string, number>;
  /** Whether any of them is not a coin. */
  hasGoods: boolean;
}

/** Finds a holder by its key. */
type Finder = (key: string) => Actor.Implementation | null;

function actorsOf(keys: readonly string[]): Actor.Implementation[] {
  return keys.flatMap((key) => findActor(key) ?? []);
}

function itemOf({ drafts }: Plan, { from, to, itemId, landedId }: Move): FigureItem | undefined {
  const entry = drafts.get(to)?.entries.get(landedId) ?? drafts.get(from ?? "")?.edits.get(itemId)?.entry;
  return entry?.item;
}

function handedIn(plan: Plan, find: Finder): Handed[] {
  const pairs = new Map<string, Handed>();
  for (const move of plan.moves) {
    const [from, to] = [find(move.from ?? ""), find(move.to)];
    if (!from || !to || from === to || move.carried) continue;
    const pair = getOrAdd(pairs, `${move.from} ${move.to}`, { from, to, things: new Map(), hasGoods: false });
    const { name = "", type } = itemOf(plan, move) ?? {};
    pair.things.set(name, (pair.things.get(name) ?? 0) + move.quantity);
    pair.hasGoods ||= type !== "coin";
  }
  return [...pairs.values()];
}

function describeThings(things: Map<string, number>): string {
  const named = [...things].slice(0, MOST).map(([name, count]) => t("Told.stack", { name, count }));
  const count = things.size - named.length;
  return formatList(count > 0 ? [...named, t("Told.more", { count })] : named);
}

/** Things are named only if every reader can see them on one of the two sheets. */
function describeHanded({ from, to, things }: Handed, user: User.Implementation, readers: Readers): string {
  const isKnown = readers.every((reader) =>
    [from, to].some((actor) => actor.testUserPermission(reader, "OBSERVER")),
  );
  const isTaken = from.type === "stash" || !isConscious(from) || !owns(user, from);
  return t(to.type === "stash" ? "Told.put" : isTaken ? "Told.took" : "Told.gave", {
    from: nameAmong(readers, from),
    to: nameAmong(readers, to),
    things: isKnown ? describeThings(things) : t("Told.some", { count: things.size }),
  });
}

type Readers = User.Implementation[];

/** The GMs, the user who acted, and the actors' owners. Nobody, if the GM only arranges things off stage. */
function readersOf(actors: readonly Actor.Implementation[], user: User.Implementation): Readers {
  const isOwner = (reader: User.Implementation): boolean =>
    actors.some((actor) => actor.testUserPermission(reader, "OWNER"));
  const readers = game.users.filter((reader) => reader === user || isOwner(reader));
  const isOffStage =
    readers.every(({ isGM }) => isGM) && !partyMembers().some((each) => actors.includes(each));
  return isOffStage ? [] : readers;
}

/**
 * A line in the words of its least informed reader. A GM who acted reads it in full instead. A player who acted must
 * not be the author of that fuller line, since an author can read a whisper.
 */
function linesFor(
  readers: Readers,
  user: User.Implementation,
  textFor: (readers: Readers) => string,
): Message[] {
  const [gms, players] = [readers.filter(({ isGM }) => isGM), readers.filter(({ isGM }) => !isGM)];
  const [text, full] = [textFor(readers), textFor(gms)];
  if (!user.isGM || text === full) return whisperedLine(text, readers);
  const flags = flagsOf({ kind: "plain" });
  return [...whisperedLine(text, players).map((line) => ({ ...line, flags })), ...whisperedLine(full, gms)];
}

/** What a holder carried for others and has no longer: for each owner, the quantities by name. */
function lentThingsGone({ holder, entries }: Draft): Map<string, Map<string, number>> {
  const gone = new Map<string, Map<string, number>>();
  for (const entry of new Inventory(holder.figure).entries.values()) {
    const { item } = entry;
    const [owner, after, name] = [field(item, "ownerUuid"), entries.get(item._id), item.name ?? ""];
    const count = quantityOf(item) - (after ? quantityOf(after.item) : 0);
    if (!owner || count <= 0 || isLockedAway(entry)) continue;
    const things = getOrAdd(gone, owner, new Map<string, number>());
    things.set(name, (things.get(name) ?? 0) + count);
  }
  return gone;
}

/** An owner who has no part in an exchange reads neither its line nor its receipt, so each gets a line of their own. */
function linesForAbsentOwners({ drafts }: Plan, user: User.Implementation): Message[] {
  if (drafts.size < 2) return [];
  return [...drafts].flatMap(([key, draft]) =>
    [...lentThingsGone(draft)].flatMap(([ownerUuid, things]) => {
      const [carrier, owner] = [findActor(key), findActor(ownerUuid)];
      if (!carrier || !owner || drafts.has(ownerUuid)) return [];
      return linesFor(readersOf([owner], user), user, (readers) =>
        t("Told.partedWith", {
          carrier: nameAmong(readers, carrier),
          owner: nameAmong(readers, owner),
          things: describeThings(things),
        }),
      );
    }),
  );
}

/** One line about what a change has moved between holders, or paid. A change within one holder gets none. */
function lineOfChange(
  plan: Plan,
  operations: readonly Operation[],
  user: User.Implementation,
  find: Finder,
): Message[] {
  const paid = operations.flatMap((operation) =>
    operation.kind === "pay" ? { amount: operation.amount, parties: holdersIn(operation) } : [],
  );
  // The coins of a payment, and its change, are told as one sum. What passes in a trade is on its receipt.
  const handed = (plan.receipts.length > 0 ? [] : handedIn(plan, find)).filter(
    ({ from, to, hasGoods }) =>
      hasGoods || !paid.some(({ parties }) => parties.includes(from.uuid) && parties.includes(to.uuid)),
  );
  const actors = [
    ...handed.flatMap(({ from, to }) => [from, to]),
    ...paid.flatMap(({ parties }) => actorsOf(parties)),
  ];
  if (actors.length === 0) return [];
  return linesFor(readersOf(actors, user), user, (readers) => {
    const nameOf = (actor: Actor.Implementation): string => nameAmong(readers, actor);
    const sentences = [
      ...handed.map((each) => describeHanded(each, user, readers)),
      ...paid.map(({ parties, amount }) => {
        const [from = "", to] = actorsOf(parties).map(nameOf);
        return t(to ? "Told.paidTo" : "Told.paid", { from, to: to ?? "", money: amount });
      }),
    ];
    const others = [...new Set(actors.map(nameOf))];
    const rest = sentences.length > MOST ? [t("Told.among", { names: formatList(others) })] : [];
    return [...sentences.slice(0, MOST), ...rest].join(" ");
  });
}

/** `find` is for a plan with a holder that does not exist yet. */
export function linesAbout(
  plan: Plan,
  operations: readonly Operation[],
  user: User.Implementation,
  find: Finder = findActor,
): Message[] {
  return [...lineOfChange(plan, operations, user, find), ...linesForAbsentOwners(plan, user)];
}

/** What was given is gone from the receiver's sheet again, which needs a word too. */
export function lineOfUndo(keys: readonly string[], user: User.Implementation): Message[] {
  const actors = actorsOf(keys);
  if (actors.length < 2) return [];
  return linesFor(readersOf(actors, user), user, (readers) =>
    t("Told.undone", { names: formatList(actors.map((actor) => nameAmong(readers, actor))) }),
  );
}
