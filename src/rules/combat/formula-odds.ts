// Foundry can roll a formula but cannot say how likely each total is, so this reads the ordinary part of its dice
// language. A formula with anything else in it, such as exploding dice or a module's, has no odds.

/** By total: in how many of the equally likely falls of the dice it comes up. */
export type Spread = ReadonlyMap<number, number>;

/** The most sums that one step may take, since a button works its odds out as it is drawn. */
const MOST_WORK = 500_000;
const TOKEN = /\d*d\d+[a-z]*\d*|\d*\.?\d+|[a-z]+|\S/g;
const DICE = /^(\d*)d(\d+)(?:(kh|kl|k|dh|dl|d)(\d*))?$/;

type Operator = (left: number, right: number) => number;

const SUMS: Readonly<Record<string, Operator>> = { "+": (a, b) => a + b, "-": (a, b) => a - b };
const PRODUCTS: Readonly<Record<string, Operator>> = { "*": (a, b) => a * b, "/": (a, b) => a / b };
const OF_ONE = ["floor", "ceil", "round", "trunc", "abs", "sign"] as const;
const OF_MANY = ["min", "max"] as const;

class Unreadable extends Error {}

function giveUp(): never {
  throw new Unreadable();
}

function certain(total: number): Spread {
  return new Map([[total, 1]]);
}

function combine(left: Spread, right: Spread, operator: Operator): Spread {
  if (left.size * right.size > MOST_WORK) giveUp();
  const spread = new Map<number, number>();
  for (const [one, ways] of left) {
    for (const [other, otherWays] of right) {
      const total = operator(one, other);
      if (!Number.isFinite(total)) giveUp();
      spread.set(total, (spread.get(total) ?? 0) + ways * otherWays);
    }
  }
  return spread;
}

function transform(spread: Spread, change: (total: number) => number): Spread {
  return combine(spread, certain(0), change);
}

function sumOfDice(count: number, faces: number): Spread {
  if ((count * faces) ** 2 > 2 * MOST_WORK) giveUp();
  const die = new Map(Array.from({ length: faces }, (_, face) => [face + 1, 1]));
  let spread = certain(0);
  for (let each = 0; each < count; each++) spread = combine(spread, die, (a, b) => a + b);
  return spread;
}

/** Goes through every fall of the dice. */
function sumOfKept(count: number, faces: number, kept: number, highest: boolean): Spread {
  const falls = faces ** count;
  if (falls * count > MOST_WORK) giveUp();
  const spread = new Map<number, number>();
  for (let fall = 0; fall < falls; fall++) {
    const dice = Array.from({ length: count }, (_, die) => (Math.floor(fall / faces ** die) % faces) + 1);
    const ranked = dice.sort((a, b) => (highest ? b - a : a - b));
    const total = ranked.slice(0, kept).reduce((sum, face) => sum + face, 0);
    spread.set(total, (spread.get(total) ?? 0) + 1);
  }
  return spread;
}

function diceOf(term: string): Spread {
  const [, count = "", faces = "", modifier, amount = ""] = DICE.exec(term) ?? giveUp();
  const [dice, sides, some] = [Number(count || 1), Number(faces), Number(amount || 1)];
  if (sides < 1 || sides > MOST_WORK || some < 1) giveUp();
  if (!modifier) return sumOfDice(dice, sides);
  const kept = modifier.startsWith("k") ? some : Math.max(0, dice - some);
  return sumOfKept(dice, sides, kept, modifier !== "kl" && modifier !== "dh");
}

/** Reads by recursive descent, taking from the front of `tokens`. */
function readAll(tokens: string[]): Spread {
  const take = (wanted: string): boolean => tokens[0] === wanted && !!tokens.shift();
  const chain = (operators: Readonly<Record<string, Operator>>, next: () => Spread): Spread => {
    let spread = next();
    for (
      let operator;
      Object.hasOwn(operators, tokens[0] ?? "") && (operator = operators[tokens.shift() ?? ""]);
    )
      spread = combine(spread, next(), operator);
    return spread;
  };
  const sum = (): Spread => chain(SUMS, () => chain(PRODUCTS, term));
  const bracketed = (): Spread[] => {
    const spreads = [take("(") ? sum() : giveUp()];
    while (take(",")) spreads.push(sum());
    return take(")") ? spreads : giveUp();
  };
  const only = ([first, ...rest]: Spread[]): Spread => (first && rest.length === 0 ? first : giveUp());
  const term = (): Spread => {
    if (take("+")) return term();
    if (take("-")) return transform(term(), (total) => -total);
    const ofOne = OF_ONE.find(take);
    if (ofOne) return transform(only(bracketed()), (total) => Math[ofOne](total));
    const ofMany = OF_MANY.find(take);
    if (ofMany) return bracketed().reduce((left, right) => combine(left, right, Math[ofMany]));
    if (tokens[0] !== "(") {
      const token = tokens.shift() ?? giveUp();
      return /^\d*\.?\d+$/.test(token) ? certain(Number(token)) : diceOf(token);
    }
    const inside = only(bracketed());
    // As in `(@level)d6`.
    if (!/^d\d/.test(tokens[0] ?? "")) return inside;
    const [count] = inside.keys();
    return inside.size === 1 ? diceOf(`${count}${tokens.shift()}`) : giveUp();
  };
  const spread = sum();
  return tokens.length === 0 ? spread : giveUp();
}

/** A formula without the labels that Foundry lets it have, as in `1d20[attack]`. */
export function withoutFlavor(formula: string): string {
  return formula.replace(/\[[^\]]*]/g, "");
}

/** How likely each total of a formula is, or null if that cannot be worked out. Its names must be numbers by now. */
export function spreadOf(formula: string): Spread | null {
  try {
    return readAll(withoutFlavor(formula).toLowerCase().match(TOKEN) ?? []);
  } catch (error) {
    if (error instanceof Unreadable) return null;
    throw error;
  }
}

/** The share, from 0 to 1, of the falls whose total passes a test. Null if there are too many to count. */
export function shareOf(spread: Spread, passes: (total: number) => boolean): number | null {
  let [passing, all] = [0, 0];
  for (const [total, ways] of spread) {
    all += ways;
    if (passes(total)) passing += ways;
  }
  return Number.isFinite(all) ? passing / all : null;
}
