import { tellGm } from "../../chat/post.ts";
import type { Sequel } from "../../queries/inventory/pending-changes.ts";

// A change can have more to write than items: a journey also heals, moves the clock and posts a card. That is its
// sequel. It is stored in the deciding record, and that record stays until the sequel is written. So the one update that
// decides the change decides its sequel too, and whichever tab of a GM settles the change writes what is still missing.

/** Both steps may be cut off anywhere and run again, so each looks at the documents for what is left to write. */
export interface SequelDefinition<Data> {
  /** False if something is still missing. */
  finish: (data: Data) => Promise<boolean>;
  /** Takes back what `finish` has written so far. False if something is left. */
  takeBack: (data: Data) => Promise<boolean>;
  /** What the GM is told if neither works. */
  warning: () => string;
}

/** How often a step is tried before Foundry, or a module, is taken to refuse it for good. */
const ATTEMPTS = 3;

const definitions = new Map<string, SequelDefinition<never>>();

/** Defines a kind of sequel, and returns the function that makes one for `writeWithSequel`. */
export function defineSequel<Data>(name: string, definition: SequelDefinition<Data>): (data: Data) => Sequel {
  definitions.set(name, definition);
  return (data) => ({ name, json: JSON.stringify(data) });
}

export async function runSequel({ name, json }: Sequel, step: "finish" | "takeBack"): Promise<boolean> {
  for (let tried = 0; tried < ATTEMPTS; tried++)
    if (await definitions.get(name)?.[step](JSON.parse(json) as never)) return true;
  return false;
}

export async function warnOfSequel({ name }: Sequel): Promise<void> {
  const text = definitions.get(name)?.warning();
  if (text) await tellGm(text);
}
