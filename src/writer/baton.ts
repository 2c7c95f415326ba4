import { t } from "../i18n.ts";
import { SYSTEM_ID } from "../id.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import { creating, deleting, type Write } from "./write.ts";

// Foundry cannot make a write depend on what is stored, with one exception: it rejects a whole batch that deletes a
// document which is gone. So every act deletes the baton and makes a new one. Of two acts that were planned on the same
// world, the second is then rejected, however late it arrives and whichever tab sent it.
//
// The baton is the one page of a journal entry that every user owns, since with no GM connected players write too.

export const BATON_ENTRY = "packAndPaceBaton";

/** What a baton tells of the requests that have been ended. */
interface News {
  /** The ids of the latest that were carried out, for a tab that has missed their batons. */
  made: string[];
  id: string;
  /** As JSON, since Foundry would expand the keys of an object. */
  outcome: string;
}

const [LISTED, REMEMBERED] = [20, 1000];

const outcomes = new Map<string, Outcome | null>();
/** The batons that this tab has sent. A rejected batch shows on its sender all the same, so these prove nothing. */
const sent = new Set<string | null>();

function pages(): JournalEntryPage.Implementation[] {
  return game.journal.get(BATON_ENTRY)?.pages.contents ?? [];
}

function newsOn(page: JournalEntryPage.Implementation | undefined): News | undefined {
  return foundry.utils.getProperty(page ?? {}, `flags.${SYSTEM_ID}`) as News | undefined;
}

export function noteOutcome(id: string, outcome: Outcome | null): void {
  outcomes.set(id, outcome);
  if (outcomes.size > REMEMBERED) outcomes.delete(outcomes.keys().next().value ?? "");
}

/** How a request has ended, in whichever tab. Call it only while none of this tab's writes is on its way. */
export function outcomeOf(id: string): Outcome | null | undefined {
  const news = newsOn(pages().at(-1));
  if (outcomes.has(id)) return outcomes.get(id);
  if (news?.id === id) return JSON.parse(news.outcome) as Outcome | null;
  return news?.made.includes(id) ? refuse("unconfirmed") : undefined;
}

/** Changes with every act. Empty in a world that has no baton yet. */
export function batonNow(): string {
  return pages().at(-1)?.id ?? "";
}

/** Whether the baton lists a request as carried out. */
export function isListed(id: string): boolean {
  return !!newsOn(pages().at(-1))?.made.includes(id);
}

function page(data: object = {}): object {
  return { name: t("Writer.baton"), type: "text", ...data };
}

/** The writes that pass the baton on. The new baton's id is `batonId`. */
export function passingBaton(batonId: string, id: string, outcome: Outcome | null): Write[] {
  const entry = game.journal.get(BATON_ENTRY);
  if (!entry?.isOwner) return [];
  const others = newsOn(pages().at(-1))?.made.filter((each) => each !== id) ?? [];
  const news: News = {
    made: [...others, ...(outcome?.ok ? [id] : [])].slice(-LISTED),
    id,
    outcome: JSON.stringify(outcome),
  };
  sent.add(batonId);
  if (sent.size > REMEMBERED) sent.delete(sent.values().next().value ?? "");
  const next = page({ _id: batonId, flags: { [SYSTEM_ID]: news } });
  return [...pages().map(deleting), creating("JournalEntryPage", entry.uuid, next)];
}

/** Only a GM may create the entry. Until one has, a player's acts go unguarded. */
export async function ensureBaton(): Promise<void> {
  if (!game.user.isGM || game.journal.has(BATON_ENTRY)) return;
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
  const data = { _id: BATON_ENTRY, name: t("Writer.baton"), ownership, pages: [page()] };
  await JournalEntry.implementation
    .create(data as JournalEntry.CreateData, { keepId: true, render: false })
    .catch((error: unknown) => console.warn(error));
}

export function watchBaton(): void {
  Hooks.on("createJournalEntryPage", (created) => {
    const news = created.parent?.id === BATON_ENTRY && !sent.has(created.id) && newsOn(created);
    if (news) noteOutcome(news.id, JSON.parse(news.outcome) as Outcome | null);
  });
}
