import { addGear, readGear } from "../../commands/inventory/gear-lists.ts";
import { massUnit } from "../../data/settings.ts";
import type { GearList } from "../../exchange/list.ts";
import { refusedList } from "../../exchange/parse-gear.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import { knownItems, type Matcher } from "../../queries/inventory/known-items.ts";
import { PasteWindow } from "../paste-window.ts";
import { once, windowPart } from "../windows.ts";
import { type Choices, followRows, takeChoice } from "./choices.ts";
import { showFigureImport } from "./figures/window.ts";
import { downloadGear, readChosenFile } from "./files.ts";
import { PAGE, previewOf } from "./import-view.ts";

export { showFigureImport };

/** Long enough for the browser to paint the progress bar before the work holds the page. */
const PAINT_MS = 50;

/** Takes a pasted list or a file, shows what it will make, and makes it: on an actor, or in the world. */
class GearImport extends PasteWindow {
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
      async openAsStatBlock(this: GearImport): Promise<void> {
        await showFigureImport(this.text).then(() => this.close());
      },
      importList: once((window: GearImport) => window.#import()),
    },
  };

  static override PARTS = {
    source: windowPart("exchange/source"),
    preview: windowPart("exchange/preview", { partials: ["exchange/problems"], scrollable: [".pp-scroll"] }),
  };

  readonly #actor?: Actor.Implementation;
  #list: GearList = readGear("", {});
  #choices: Choices = { columns: {}, rows: {}, matchesNames: true };
  #match: Matcher | undefined;
  #shown = PAGE;
  #isBusy = false;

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
      ...previewOf(this.#list, this.#shown, this.#choices.matchesNames),
      text: this.text,
      unit: t(`Settings.massUnit.${massUnit()}`),
      refusal: this.refusal,
      progress: this.#isBusy && t("Exchange.saving", { count }),
      isReady: count > 0 && !this.#isBusy,
    };
  }

  protected override onInput(input: HTMLInputElement): unknown {
    if (input.type === "file") return this.#takeFile(input);
    if (!input.dataset.choice) return super.onInput(input);
    takeChoice(this.#choices, input);
    return this.refresh();
  }

  protected override read(): void {
    const { columns, rows, matchesNames } = this.#choices;
    if (this.isStale && Object.keys(rows).length > 0)
      this.#choices.rows = followRows(rows, this.#list.rows, readGear(this.text, { columns }).rows);
    const match = matchesNames ? this.#match : undefined;
    this.#list = readGear(this.text, { columns, rows: this.#choices.rows, match }, this.#actor);
    // What the user said of one table's columns does not hold for the next that is pasted.
    const titles = new Set(this.#list.columns.map(({ title }) => title));
    this.#choices.columns = Object.fromEntries(
      Object.entries(columns).filter(([title]) => titles.has(title)),
    );
  }

  async #takeFile(input: HTMLInputElement): Promise<void> {
    const file = await readChosenFile(input);
    this.text = file.ok ? file.text : "";
    Object.assign(this.#choices, { columns: {}, rows: {} });
    await this.refresh();
    if (!file.ok) this.#list = refusedList(file);
    await this.render();
  }

  async #import(): Promise<unknown> {
    if (this.isStale) return this.refresh();
    this.#isBusy = true;
    await this.render({ parts: ["preview"] });
    await new Promise((resolve) => setTimeout(resolve, PAINT_MS));
    const outcome = await addGear(this.#list.items, this.#actor).finally(() => (this.#isBusy = false));
    if (!outcome.ok) {
      this.refusal = describeRefusal(outcome);
      return this.render({ parts: ["preview"] });
    }
    notify("info", t("Exchange.done", { count: outcome.count }));
    return this.close();
  }
}

export function showGearImport(actor?: Actor.Implementation): Promise<GearImport> {
  return new GearImport(actor).render({ force: true });
}
