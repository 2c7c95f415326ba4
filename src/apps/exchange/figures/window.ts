import { addFigures, type FigureChoices, readFigures } from "../../../commands/setup/stat-blocks.ts";
import { toPlainText } from "../../../exchange/cells.ts";
import type { FigureData, FigureList } from "../../../exchange/figures/parse-figures.ts";
import { describeRefusal, t } from "../../../i18n.ts";
import { notify } from "../../../notify.ts";
import { PasteWindow } from "../../paste-window.ts";
import { once, showWindow, windowPart } from "../../windows.ts";

const NOTHING: FigureList = { figures: [], problems: [] };

function figureView({ name, system, items }: FigureData, choice: FigureChoices[number] = {}): object {
  const numbers = {
    hitPoints: system.hp?.max,
    ...system.abilities,
    baseMa: system.baseMa,
    protection: items.find(({ type }) => type === "armor")?.system.protection,
    attacks: system.attacks,
    level: system.details.level,
  };
  return {
    name: choice.name ?? name,
    isIncluded: !choice.isLeftOut,
    numbers: (Object.keys(numbers) as (keyof typeof numbers)[])
      .filter((key) => numbers[key] !== undefined)
      .map((key) => ({ label: t(`StatBlock.number.${key}`), value: numbers[key] })),
    weapons: items
      .filter(({ type }) => type === "weapon")
      .map(({ name, system: { damage, quantity = 1 } }) => ({
        name,
        damage,
        count: quantity > 1 && quantity,
      })),
    biography: toPlainText(system.details.biography),
  };
}

/** Takes pasted stat blocks, shows what was understood of each, and makes the creatures. */
class FigureImport extends PasteWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["pp-window", "pp-import", "pp-stat-blocks"],
    window: { icon: "fa-solid fa-paste", title: "PACKPACE.StatBlock.title" },
    position: { width: 620, height: 720 },
    actions: {
      createFigures: once((window: FigureImport) => window.#create()),
    },
  };

  static override PARTS = {
    source: windowPart("exchange/blocks-source"),
    preview: windowPart("exchange/blocks-preview", {
      partials: ["exchange/problems"],
      scrollable: [".pp-scroll"],
    }),
    footer: windowPart("exchange/blocks-footer"),
  };

  #list = NOTHING;
  #choices: FigureChoices = {};

  /** Adds to what is typed already, so that nothing is lost. */
  append(text: string): void {
    this.text = [this.text, text].filter(Boolean).join("\n\n");
    this.read();
  }

  protected override view(): object {
    const { figures, problems } = this.#list;
    const count = figures.filter((_, at) => !this.#choices[at]?.isLeftOut).length;
    return {
      text: this.text,
      figures: figures.map((figure, at) => figureView(figure, this.#choices[at])),
      problems: problems.map((problem) => ({
        isError: problem.severity === "error",
        text: describeRefusal({ ok: false, ...problem }),
      })),
      refusal: this.refusal,
      count,
      submit: t(count > 0 ? "StatBlock.createCount" : "StatBlock.create", { count }),
    };
  }

  protected override onInput(input: HTMLInputElement): unknown {
    const { dataset, type, value, checked } = input;
    if (!dataset.index) return super.onInput(input);
    const choice = (this.#choices[Number(dataset.index)] ??= {});
    Object.assign(choice, type === "checkbox" ? { isLeftOut: !checked } : { name: value });
    return this.render({ parts: ["footer"] });
  }

  protected override read(): void {
    const before = this.#list.figures;
    this.#list = this.text.trim() ? readFigures(this.text) : NOTHING;
    // A choice holds while the same name stands in the same place.
    const kept = Object.entries(this.#choices).filter(
      ([at]) => before[Number(at)]?.name === this.#list.figures[Number(at)]?.name,
    );
    this.#choices = Object.fromEntries(kept);
  }

  async #create(): Promise<unknown> {
    if (this.isStale) return this.refresh();
    const outcome = await addFigures({ text: this.text, choices: this.#choices });
    if (!outcome.ok) {
      this.refusal = describeRefusal(outcome);
      return this.render({ parts: ["footer"] });
    }
    notify("info", t("StatBlock.done", { count: outcome.actorIds.length }));
    return this.close();
  }
}

export function showFigureImport(text: string = ""): Promise<void> {
  return showWindow(FigureImport, "pp-stat-blocks", (window) => window.append(text));
}
