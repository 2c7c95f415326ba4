import { enrichHTML } from "../apps/enrich.ts";
import { ui } from "../core/globals.ts";
import { escapeHTML } from "../core/utils.ts";
import * as fields from "../data/fields.ts";
import { Roll } from "../dice/roll.ts";
import { defineDocument, directoryFields } from "./document.ts";
import { EmbeddedCollectionField } from "./embedded.ts";
import { fromUuid } from "./uuid.ts";

const BaseTableResult = defineDocument("TableResult", () => ({
  type: new fields.StringField({ required: true, choices: ["text", "document"], initial: "text" }),
  name: new fields.StringField({ required: true }),
  description: new fields.HTMLField(),
  documentUuid: new fields.StringField({ nullable: true }),
  weight: new fields.NumberField<number>({ required: true, integer: true, min: 1, initial: 1 }),
  range: new fields.ArrayField<number | null, [number, number]>(new fields.NumberField({ integer: true })),
  drawn: new fields.BooleanField(),
}));

export class TableResult extends BaseTableResult {
  async getHTML(): Promise<string> {
    const name = escapeHTML(this.name);
    const title = this.type === "document" ? `@UUID[${this.documentUuid}]{${name}}` : name;
    return enrichHTML(`${title && `<strong>${title}</strong> `}${this.description}`);
  }
}

/** How deep tables may name tables, and how often a roll that finds no result is made again. */
const [MOST_DEPTH, MOST_ROLLS] = [5, 1000];

const BaseRollTable = defineDocument("RollTable", () => ({
  ...directoryFields(),
  description: new fields.HTMLField(),
  results: new EmbeddedCollectionField<TableResult>("TableResult"),
  formula: new fields.StringField(),
  replacement: new fields.BooleanField({ initial: true }),
  displayRoll: new fields.BooleanField({ initial: true }),
}));

export class RollTable extends BaseRollTable {
  /** It posts nothing, and marks nothing as drawn. */
  async roll({ _depth = 0 } = {}): Promise<{ roll?: Roll; results: TableResult[] }> {
    if (_depth > MOST_DEPTH) throw new Error(`The table ${this.name} is nested too deeply.`);
    // Foundry first stores a formula for a table that has none, which a locked compendium refuses (tracker #13394).
    if (!this.formula) {
      if (this.compendium?.locked) throw new Error("You may not update documents in a locked compendium.");
      await this.#normalize();
    }
    const open = this.results.filter(({ drawn }) => !drawn);
    for (let rolls = 0; open.length > 0 && rolls < MOST_ROLLS; rolls++) {
      const roll = await new Roll(this.formula).evaluate();
      const total = roll.total ?? NaN;
      const results: TableResult[] = [];
      for (const result of open.filter(({ range: [least, most] }) => total >= least && total <= most)) {
        const inner = result.type === "document" && (await fromUuid(result.documentUuid));
        results.push(
          ...(inner instanceof RollTable ? (await inner.roll({ _depth: _depth + 1 })).results : [result]),
        );
      }
      if (results.length > 0) return { roll, results };
    }
    ui.notifications.warn("No result can be drawn from this table.");
    return { results: [] };
  }

  async #normalize(): Promise<void> {
    let total = 0;
    const ranges = this.results.map(({ id, weight }) => ({ _id: id, range: [total + 1, (total += weight)] }));
    await this.updateEmbeddedDocuments("TableResult", ranges);
    await this.update({ formula: `1d${total}` });
  }
}
