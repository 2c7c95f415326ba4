import type { RenderOptions } from "../apps/application.ts";
import { enrichHTML } from "../apps/enrich.ts";
import { HandlebarsApplicationMixin } from "../apps/handlebars.ts";
import { DocumentSheetV2 } from "../apps/sheets.ts";
import { type ActiveEffect, CHANGE_TYPES, changesOf } from "../documents/active-effect.ts";
import { DURATION_UNITS } from "../documents/effect-expiry.ts";
import type { JournalEntry } from "../documents/minor.ts";
import type { RollTable } from "../documents/roll-table.ts";
import type { Data } from "../store/protocol.ts";
import { partsFrom } from "./panel.ts";

/** A form that closes when it is saved. */
class ConfigSheet extends HandlebarsApplicationMixin(DocumentSheetV2) {
  static override DEFAULT_OPTIONS: Data = {
    window: { contentClasses: ["standard-form"] },
    form: { closeOnSubmit: true },
  };
}

const GRIDS = [
  "Gridless",
  "Square",
  "Hex rows, odd",
  "Hex rows, even",
  "Hex columns, odd",
  "Hex columns, even",
];

export class SceneConfig extends ConfigSheet {
  static PARTS = partsFrom("scene");
  static override DEFAULT_OPTIONS: Data = {
    classes: ["scene-config"],
    window: { icon: "fa-solid fa-map" },
    position: { width: 560 },
  };
  static override TABS = { sheet: { tabs: [{ id: "basics" }, { id: "grid" }], initial: "basics" } };

  override async _prepareContext(options: RenderOptions): Promise<Data> {
    return { ...(await super._prepareContext(options)), gridTypes: GRIDS };
  }
}

export class ActiveEffectConfig extends ConfigSheet {
  static PARTS = partsFrom("effect");
  static override DEFAULT_OPTIONS: Data = { position: { width: 520 } };

  override async _prepareContext(): Promise<Data> {
    const operations = CHANGE_TYPES.map((label) => ({ label, value: label }));
    const changes = [...changesOf(this.document as ActiveEffect), { key: "", value: "", type: "add" }];
    const units = DURATION_UNITS.map((label) => ({ label, value: label }));
    return { source: this.document._source, changes, operations, units };
  }

  /** A row with no key is no change. */
  override _processFormData(...args: Parameters<DocumentSheetV2["_processFormData"]>): Data {
    const { rows, ...data } = super._processFormData(...args);
    return {
      ...data,
      "system.changes": Object.values(rows as Record<string, Data>).filter(({ key }) => key),
    };
  }
}

export class JournalEntrySheet extends HandlebarsApplicationMixin(DocumentSheetV2) {
  static PARTS = partsFrom("journal");
  static override DEFAULT_OPTIONS: Data = {
    position: { width: 720, height: 640 },
    window: { resizable: true },
  };

  override async _prepareContext(): Promise<Data> {
    const pages = (this.document as JournalEntry).pages.contents.sort((a, b) => a.sort - b.sort);
    return {
      pages: await Promise.all(
        pages.map(async ({ name, text }) => ({ name, html: await enrichHTML(text.content ?? "") })),
      ),
    };
  }
}

/** Each line is one result, and all are equally likely. Foundry's own sheet also sets ranges and a formula. */
export class RollTableSheet extends ConfigSheet {
  static PARTS = partsFrom("table");
  static override DEFAULT_OPTIONS: Data = { position: { width: 420 } };

  override async _processSubmitData(_event: Event, _form: HTMLFormElement, data: Data): Promise<void> {
    const table = this.document as RollTable;
    const lines = String(data.lines)
      .split("\n")
      .filter((line) => line.trim());
    const results = lines.map((description, at) => ({ description, range: [at + 1, at + 1] }));
    await table.deleteEmbeddedDocuments("TableResult", [...table.results.keys()]);
    await table.createEmbeddedDocuments("TableResult", results);
    await table.update({ name: data.name, formula: `1d${lines.length || 1}` });
  }

  override async _prepareContext(): Promise<Data> {
    const { name, results } = this.document as RollTable;
    return { name, lines: results.map((result) => result.description || result.name).join("\n") };
  }
}
