import { setDenominations } from "../../commands/inventory/denominations.ts";
import { activeDenominations, shippedDenominations } from "../../data/denomination-setting.ts";
import { type DisplayUnit, massUnit } from "../../data/settings.ts";
import { MOST_DENOMINATIONS } from "../../exchange/denominations.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { textKey } from "../../id.ts";
import { notify } from "../../notify.ts";
import { fromPounds, parseMass } from "../../rules/measure/mass.ts";
import { parseNumber } from "../../rules/measure/parse-number.ts";
import { type Denomination, denominatorOf } from "../../rules/money.ts";
import type { Outcome } from "../../rules/refusal.ts";
import { once, PackWindow, windowPart } from "../windows.ts";

const COLUMNS = ["name", "abbreviation", "value", "mass"] as const;

/** A coin as it is typed, and the one that it started from, whose picture and description it keeps. */
type Row = Record<(typeof COLUMNS)[number], string> & { original?: Denomination };

function rowOf(original: Denomination, unit: DisplayUnit): Row {
  const { name, abbreviation, value, mass } = original;
  const parts = denominatorOf(value);
  const isDecimal = value === Number(value.toFixed(6));
  return {
    name,
    abbreviation,
    value: isDecimal ? String(value) : `${Math.round(value * parts)}/${parts}`,
    mass: String(Number(fromPounds(mass, unit).toPrecision(6))),
    original,
  };
}

function readRow(row: Row, unit: DisplayUnit): Outcome<{ coin: Denomination }> {
  const { name, abbreviation, original } = row;
  const [value, mass] = [parseNumber(row.value), parseMass(row.mass.trim() || "0", unit)];
  if (!value.ok) return value;
  if (!mass.ok) return mass;
  // A mass is shown rounded. Storing that would keep change from joining the coins that exist.
  const pounds = original && rowOf(original, unit).mass === row.mass ? original.mass : mass.pounds;
  // The description of one coin, such as "Worth ten silver", would be wrong for another.
  const isSameCoin = original?.name === name && original.value === value.value;
  const looks = isSameCoin ? original : { img: original?.img };
  return { ok: true, coin: { ...looks, name, abbreviation, value: value.value, mass: pounds } };
}

/** The masses stay in the unit that they were typed in, even if the world changes to the other. */
interface CoinDraft {
  rows: Row[];
  unit: DisplayUnit;
}

function draftOf(coins: readonly Denomination[]): CoinDraft {
  return { rows: coins.map((coin) => rowOf(coin, massUnit())), unit: massUnit() };
}

/** Edits a copy of the world's denominations. */
export class DenominationsEditor extends PackWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pp-window", "pp-denominations"],
    window: { title: textKey("Denominations.title"), icon: "fa-solid fa-coins" },
    position: { width: 560 },
    actions: {
      add(this: DenominationsEditor): void {
        const rows = this.#rowsToEdit();
        rows.push({ name: "", abbreviation: "", value: "", mass: rows.at(-1)?.mass ?? "" });
        void this.render();
      },
      remove: once((window: DenominationsEditor, { dataset }) => {
        window.#rowsToEdit().splice(Number(dataset.row), 1);
        void window.render();
      }),
      async reset(this: DenominationsEditor): Promise<void> {
        this.#edited = draftOf(shippedDenominations());
        await this.render();
      },
      save(this: DenominationsEditor): Promise<void> {
        return this.#save();
      },
    },
  };

  static override PARTS = { body: windowPart("trade/denominations") };

  /** Null until the first edit, and so long the window follows the world. */
  #edited: CoinDraft | null = null;

  get #draft(): CoinDraft {
    return this.#edited ?? draftOf(activeDenominations());
  }

  protected override hasTypedWork(): boolean {
    return !!this.#edited;
  }

  #rowsToEdit(): Row[] {
    return (this.#edited = this.#draft).rows;
  }

  async #save(): Promise<void> {
    const coins: Denomination[] = [];
    const { rows, unit } = this.#draft;
    for (const [index, row] of rows.entries()) {
      const read = readRow(row, unit);
      if (!read.ok)
        return notify("warn", t("Denominations.badField", { number: index + 1, why: describeRefusal(read) }));
      coins.push(read.coin);
    }
    if ((await setDenominations(coins)).ok) await this.close();
  }

  protected override view(): object {
    const unit = t(`Unit.${this.#draft.unit}`, { value: "" }).trim();
    const rows = this.#draft.rows.map((row, index) => ({
      number: index + 1,
      cells: COLUMNS.map((column) => ({
        column,
        label: t(`Denominations.${column}`, { unit }),
        value: row[column],
      })),
    }));
    return { rows, mayAdd: rows.length < MOST_DENOMINATIONS };
  }

  protected override onInput({ dataset, value }: HTMLInputElement): void {
    const row = this.#rowsToEdit()[Number(dataset.row)];
    const column = COLUMNS.find((each) => each === dataset.column);
    if (row && column) row[column] = value;
  }
}
