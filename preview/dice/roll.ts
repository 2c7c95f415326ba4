import { configOf, game } from "../core/globals.ts";
import { escapeHTML, getProperty } from "../core/utils.ts";
import type { ChatMessage } from "../documents/chat-message.ts";
import type { Data } from "../store/protocol.ts";
import { type Die, evaluateFormula, randomFace, type Throw } from "./formula.ts";
import { applyMode, modeIn } from "./modes.ts";

const REFERENCE = /@([\w.-]+)/g;

export class Roll {
  formula: string;
  total: number | undefined;
  dice: Die[] = [];
  _evaluated = false;

  constructor(
    formula = "",
    readonly data: unknown = {},
    readonly options: Data = {},
  ) {
    if (typeof formula !== "string") throw new Error("A roll's formula must be a string");
    this.formula = Roll.replaceFormulaData(formula, data, { missing: "0" }).trim();
  }

  static replaceFormulaData(formula: string, data: unknown, { missing }: { missing?: string } = {}): string {
    return formula.replace(REFERENCE, (match, path: string) =>
      String((getProperty(data, path) as string | undefined) ?? missing ?? match).trim(),
    );
  }
  static validate(formula: string): boolean {
    try {
      return Boolean(evaluateFormula(formula.replace(REFERENCE, "1"), () => 1));
    } catch {
      return false;
    }
  }
  static fromData({ formula, options, total, dice, evaluated }: Data): Roll {
    return Object.assign(new this(formula as string, {}, options as Data), {
      total,
      dice,
      _evaluated: evaluated,
    });
  }

  get isDeterministic(): boolean {
    return evaluateFormula(this.formula, () => 1).dice.length === 0;
  }

  async evaluate(): Promise<this> {
    return this.#settle(randomFace);
  }
  evaluateSync({ strict = true } = {}): this {
    return this.#settle(() => {
      if (strict) throw new Error("This Roll contains terms that cannot be synchronously evaluated");
      return 0;
    });
  }
  #settle(face: Throw): this {
    if (this._evaluated) throw new Error("The Roll has already been evaluated and is now immutable");
    return Object.assign(this, evaluateFormula(this.formula, face), { _evaluated: true });
  }

  async getTooltip(): Promise<string> {
    const faces = this.dice.flatMap(({ faces: sides, results }) =>
      results.map(
        ({ result, active }) => `<li class="roll die d${sides}${active ? "" : " discarded"}">${result}</li>`,
      ),
    );
    return `<div class="dice-tooltip"><ol class="dice-rolls">${faces.join("")}</ol></div>`;
  }
  async render({ isPrivate = false } = {}): Promise<string> {
    if (!this._evaluated) await this.evaluate();
    const [formula, tooltip, total] = isPrivate
      ? ["???", "", "?"]
      : [escapeHTML(this.formula), await this.getTooltip(), this.total];
    return `<div class="dice-roll"><div class="dice-result"><div class="dice-formula">${formula}</div>${tooltip}<h4 class="dice-total" aria-level="2">${total}</h4></div></div>`;
  }

  async toMessage(given: Data = {}, { create = true, ...options }: Data = {}): Promise<unknown> {
    if (!this._evaluated) await this.evaluate();
    const data = applyMode(
      { author: game.user.id, content: String(this.total), ...given, rolls: [this] },
      modeIn(options),
    );
    const cls = configOf("ChatMessage").documentClass as typeof ChatMessage;
    return create ? cls.create(data) : new cls(data).toObject();
  }

  toJSON(): Data {
    const { formula, options, total, dice, _evaluated: evaluated } = this;
    return { class: this.constructor.name, formula, options, total, dice, evaluated };
  }
}
