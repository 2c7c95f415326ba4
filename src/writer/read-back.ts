import { fetchDocuments, removeFromChatLog } from "../foundry-14.ts";
import { allTokens } from "../queries/actors.ts";
import { BATON_ENTRY } from "./baton.ts";
import { patiently } from "./patience.ts";
import { collectionOf } from "./write.ts";

// A tab's documents can differ from the server's. It misses what is written while its connection is down, and Foundry
// shows a rejected batch on the tab that sent it. Such a tab asks the server again before it plans anything.

type Stored = foundry.abstract.Document.Any & { render(): void };

/** Each is the UUID of a document of the world, or the name of a whole collection. */
const doubted = new Set<string>();

/** `uuid` may be that of an embedded document, which is read again with its outermost parent. */
export function doubt(uuid: string = `JournalEntry.${BATON_ENTRY}`): void {
  doubted.add(uuid.split(".").slice(0, 2).join("."));
  // If a token has been linked meanwhile, what was meant for its own actor shows on the sidebar's.
  for (const actor of uuid.match(/\bActor\.\w+/) ?? []) doubted.add(actor);
}

export function doubtAll(): void {
  for (const name of ["Actor", "Scene", "Combat", "ChatMessage", "Setting"]) doubted.add(name);
  doubt();
}

/** Makes this tab's copy of some documents match the server's, and returns those that it had to change. */
async function readAgain(target: string): Promise<Stored[]> {
  const [name = "", id] = target.split(".");
  const collection = collectionOf(name) as Collection<unknown> as Collection<Stored>;
  const fetched = (await fetchDocuments(name, id ? { _id: id } : {})) as Stored[];
  const ids = new Set(fetched.map((each) => each.id));
  const gone = collection.filter((each) => (id ?? each.id) === each.id && !ids.has(each.id));
  for (const each of gone) collection.delete(each.id ?? "");
  const changed = fetched.flatMap((truth) => {
    const own = collection.get(truth.id ?? "");
    if (own && foundry.utils.equals(own.toObject() as object, truth.toObject() as object)) return [];
    if (own) own.updateSource(truth.toObject() as never, { recursive: false });
    else collection.set(truth.id ?? "", truth);
    return own ?? truth;
  });
  if (name === "ChatMessage") for (const each of gone) removeFromChatLog(each.id ?? "");
  doubted.delete(target);
  return [...gone, ...changed];
}

/** Reads again whatever is in doubt. Until that has worked, it stays in doubt. */
export async function readBack(): Promise<void> {
  if (doubted.size === 0) return;
  const changed = new Set<unknown>((await Promise.all([...doubted].map(readAgain))).flat());
  const tokens = allTokens().filter(
    (token) => !token.actorLink && (changed.has(token.parent) || changed.has(token.baseActor)),
  );
  for (const { delta } of tokens) delta?.updateSyntheticActor();
  for (const each of [...changed, ...tokens.map(({ actor }) => actor)] as (Stored | null)[]) each?.render();
  if (changed.has(canvas.scene)) void canvas.draw();
  const time = game.settings.get("core", "time" as never) as number;
  if (time !== game.time.worldTime) game.time.onUpdateWorldTime(time, {} as never, game.user.id);
}

/** Waits for a write. One that stays unanswered gives undefined, and may have been made unseen, so all is read again. */
export async function writing<Result>(
  work: Promise<Result>,
  patience: number = 10_000,
): Promise<Result | undefined> {
  const result = await patiently(work, patience);
  if (result === undefined) doubtAll();
  if (result === undefined) await patiently(readBack(), patience);
  return result;
}
