import { addGear, type Imported, readGear } from "../../commands/inventory/gear-lists.ts";
import { massUnit } from "../../data/settings.ts";
import type { GearList } from "../../exchange/list.ts";
import { refusedList } from "../../exchange/parse-gear.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import { knownItems, type Matcher } from "../../queries/inventory/known-items.ts";
import { PackWindow, windowPart } from "../windows.ts";
import { type Choices, followRows, takeChoice } from "./choices.ts";
import { downloadGear, readChosenFile } from "./files.ts";
import { PAGE, previewOf } from "./import-view.ts";

/** Long enough for the browser to paint the progress bar before the work holds the page. */
const PAINT_MS = 50;
const TYPING_MS = 150;

/** Takes a pasted list or a file, shows what it will make, and makes it: on an actor, or in the world. */
export class GearImport extends PackWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["pp-window", "pp-import"],
    window: { icon: "fa-solid fa-file-import" },
    position: { width: 760, height: 720 },
    actions: {
      exportList(this: GearImport): void {
        downloadGear(this.#actor);
      },
      async showMore(this: GearImport): Promise<void> {
        this.#shown += PAGE;
        await this.render({ parts: ["preview"] });
      },
      importList(this: GearImport): Promise<void> {
        return this.#import();
      },
    },
  };

  static override PARTS = {
    source: windowPart("exchange/source"),
    preview: windowPart("exchange/preview", { scrollable: [".pp-scroll"] }),
  };

  readonly #actor: Actor.Implementation | undefined;
  #text = "";
  #list: GearList = readGear("", {});
  #choices: Choices = { columns: {}, rows: {}, matchesNames: true };
  #match: Matcher | undefined;
  #shown = PAGE;
  #isBusy = false;
  #isStale = false;
  #refusal = "";
  readonly #catchUp = foundry.utils.debounce(() => void (this.#isStale && this.#read()), TYPING_MS);

  constructor(actor?: Actor.Implementation) {
    super();
    this.#actor = actor;
  }

  override get title(): string {
    return t("Exchange.title", { name: this.#actor?.name ?? t("Exchange.worldItems") });
  }

  protected override async view(): Promise<object> {
    this.#match ??= await knownItems();
    const count = this.#list.items.length;
    return {
      ...previewOf(this.#list, this.#shown),
      matchesNames: this.#choices.matchesNames,
      text: this.#text,
      unit: t(`Settings.massUnit.${massUnit()}`),
      refusal: this.#refusal,
      progress: this.#isBusy && t("Exchange.saving", { count }),
      isReady: count > 0 && !this.#isBusy,
    };
  }

  protected override async _onFirstRender(): Promise<void> {
    await super._onFirstRender();
    this.element.querySelector("textarea")?.focus();
  }

  protected override onInput(input: HTMLInputElement): unknown {
    if (input.type === "file") return this.#takeFile(input);
    if (input.dataset.choice) {
      takeChoice(this.#choices, input);
      return this.#read();
    }
    this.#text = input.value;
    this.#isStale = true;
    return this.#catchUp();
  }

  #parse(): GearList {
    const { columns, rows, matchesNames } = this.#choices;
    if (this.#isStale && Object.keys(rows).length > 0)
      this.#choices.rows = followRows(rows, this.#list.rows, readGear(this.#text, { columns }).rows);
    const match = matchesNames ? this.#match : undefined;
    const list = readGear(this.#text, { columns, rows: this.#choices.rows, match });
    // What the user said of one table's columns does not hold for the next that is pasted.
    this.#choices.columns = Object.fromEntries(
      Object.entries(columns).filter(([title]) => list.columns.some((column) => column.title === title)),
    );
    return list;
  }

  async #read(list: GearList = this.#parse()): Promise<void> {
    this.#list = list;
    this.#isStale = false;
    this.#refusal = "";
    await this.render({ parts: ["preview"] });
  }

  async #takeFile(input: HTMLInputElement): Promise<void> {
    const file = await readChosenFile(input);
    this.#text = file.ok ? file.text : "";
    Object.assign(this.#choices, { columns: {}, rows: {} });
    await this.#read(file.ok ? undefined : refusedList(file));
    await this.render({ parts: ["source"] });
  }

  async #import(): Promise<void> {
    if (this.#isBusy) return;
    // Nothing is made that the preview has not shown.
    if (this.#isStale) return this.#read();
    this.#isBusy = true;
    let outcome: Imported;
    try {
      await this.render({ parts: ["preview"] });
      await new Promise((resolve) => setTimeout(resolve, PAINT_MS));
      outcome = await addGear(this.#list.items, this.#actor);
    } finally {
      this.#isBusy = false;
    }
    if (outcome.ok) {
      notify("info", t("Exchange.done", { count: outcome.count }));
      await this.close();
    } else {
      this.#refusal = describeRefusal(outcome);
      await this.render({ parts: ["preview"] });
    }
  }
}

export function showGearImport(actor?: Actor.Implementation): Promise<GearImport> {
  return new GearImport(actor).render({ force: true });
}
