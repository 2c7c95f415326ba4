import { BATON_ENTRY } from "../writer/baton.ts";

export class PackJournalEntry extends JournalEntry {
  /** Every user owns the entry that holds the baton, but there is nothing in it to read. */
  override get visible(): boolean {
    return this.id !== BATON_ENTRY && super.visible;
  }
}
