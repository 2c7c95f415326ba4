import { parseMassUnit } from "../rules/measure/mass.ts";
import { type Refusal, refuse } from "../rules/refusal.ts";
import { readCount, readMass } from "./cells.ts";
import { placeNamed } from "./columns.ts";
import { error, excerpt, newRow, type Row, type Share, unused, remark } from "./list.ts";
import {
  type Counted,
  countInName,
  isBold,
  isSentence,
  isTitle,
  leadingCount,
  OTHER_MEASURE,
  withoutMarks,
} from "./names.ts";
import { type CoinsByWord, readCoins, readPrice } from "./prices.ts";
import { type Amount, amountsIn, LONGEST_LINE } from "./tokens.ts";

/** An amount that says something about the item, and so is no part of its name. `bare` is a number with no unit. */
interface Fact {
  kind: "mass" | "price" | "count" | "bare";
  text: string;
  start: number;
  end: number;
  share?: Share;
}

/** Units and coins of other games. They are told apart from words of a name, so that they can be named as unknown. */
const OTHER_MASS = /^(?:st|stones?|tons?|tonnes?|cn|cwt|mg)$/;
const OTHER_COIN = /^(?:[cegps]p|cr|credits?|crowns?|gold|silver|copper|platinum|electrum|\p{Sc})$/u;
const LABEL = /\b(?:weighs|weighing|weight|wt|mass|costs?|price|value|worth|(qty|quantity))[.:= ]{0,3}$/i;
const SHARE = /^(?: pieces?| coins?)? ?[(/]?(?:(total|in all)|(each|ea|apiece))\b[.)]?|^ (?:piece|coin)s?/i;
const NAMED_FOR_PLACE = /^(?:(?:crossbow|axe?|mirror|bell), hand|pouch, belt|pack, back)$/i;
const BETWEEN = /[\s,;:|()[\]=@–—-]/;

function kindOf(
  { unit, start, end }: Amount,
  line: string,
  coins: CoinsByWord,
  last?: Fact,
): Fact["kind"] | null {
  const [before, after] = [line.slice(0, start), line.slice(end)];
  // `Sack (holds 30 lb)` does not weigh that much.
  if (
    !before ||
    /\b(?:holds|capacity:?|to|with|of) $/i.test(before) ||
    /^ (?:capacity|max|of)\b/i.test(after)
  )
    return null;
  if (unit === "x") return /^ ?\d+ ?(?:ft|feet|in|c?m)\b/.test(after) ? null : "count";
  if (parseMassUnit(unit) || OTHER_MASS.test(unit)) return "mass";
  if (coins.has(unit) || OTHER_COIN.test(unit)) return "price";
  if (OTHER_MEASURE.test(line.slice(start))) return null;
  if (unit)
    return last?.kind === "mass" && !/[^\s,;|]/.test(line.slice(last.end, start)) && !after ? "price" : null;
  if (LABEL.exec(before)?.[1]) return "count";
  const isSetOff = /(?:[,;:|([\t]|[-–—] ) ?$/.test(before) || last?.end === start - 1;
  return isSetOff && /^ ?(?:[,;|)\]\t]|[-–—] |$)/.test(after) ? "bare" : null;
}

function factsIn(line: string, coins: CoinsByWord): Fact[] {
  const facts: Fact[] = [];
  for (const amount of amountsIn(line)) {
    const last = facts.at(-1);
    const kind = kindOf(amount, line, coins, last);
    if (!kind) continue;
    const [suffix = "", total, each = /@ ?$/.exec(line.slice(0, amount.start))?.[0]] =
      SHARE.exec(line.slice(amount.end)) ?? [];
    const text = kind === "count" ? amount.number : `${amount.number} ${amount.unit}`.trim();
    const rest = {
      end: amount.end + suffix.length,
      share: total ? "total" : each ? "each" : undefined,
    } as const;
    // `2 lb 8 oz` is one mass, and `1 gp 5 sp` one price.
    const goesOn = last?.kind === kind && /^,? ?$/.test(line.slice(last.end, amount.start));
    if (goesOn && (kind === "mass" || kind === "price") && !last.text.endsWith(` ${amount.unit}`))
      Object.assign(last, rest, { text: `${last.text} ${text}` });
    else {
      const label = LABEL.exec(line.slice(0, amount.start));
      facts.push({ kind, text, start: label?.index || amount.start, ...rest });
    }
  }
  return facts;
}

/** A piece of a line without the separators at its ends. In `Rope (silk, 3 lb)` the bracket went with the mass. */
function tidy(piece: string): string {
  let [start, end] = [0, piece.length];
  while (start < end && BETWEEN.test(piece.charAt(start))) start++;
  while (start < end && BETWEEN.test(piece.charAt(end - 1))) end--;
  const text = piece.slice(start, end).replace(/^([^()[\]]*)[)\]]/, "$1");
  const open = /([([])[^()[\]]*$/.exec(text)?.[1];
  return /[\p{L}\d]/u.test(text) ? text + (open ? (open === "(" ? ")" : "]") : "") : "";
}

function takeCount(row: Row, text: string): Refusal | null {
  const count = row.system.quantity === undefined ? readCount(text) : refuse("unclearLine");
  if (count.ok) row.system.quantity = count.value;
  return count.ok ? null : count;
}

function takeFact(row: Row, { kind, text, share }: Fact, coins: CoinsByWord): Refusal | null {
  if (kind === "count" || kind === "bare") return takeCount(row, text);
  if (kind === "price") {
    const price =
      row.priceShare || "value" in row.system ? refuse("notAPrice", { text }) : readPrice(text, coins);
    if (price.ok) [row.system.value, row.priceShare] = [price.value, share];
    else row.problems.push(unused("cell", row.row, price));
    return null;
  }
  const mass = readMass(text, { unit: "lb" });
  if (!mass.ok) return mass;
  // `1 lb each, 3 lb total` says one thing twice.
  if (row.system.mass === undefined) [row.system.mass, row.share] = [mass.value, share];
  else if (share === "total" && row.share !== "total") row.totalMass = mass.value;
  else return refuse("unclearLine");
  return null;
}

function countOf(name: string, facts: readonly Fact[], coins: CoinsByWord): Counted | null {
  const counted = facts.some(({ kind }) => kind === "count") ? leadingCount(name) : countInName(name);
  const word = counted?.name.toLowerCase().split(" ")[0] ?? "";
  const coin = coins.get(word);
  if (!counted || coin?.abbreviation.toLowerCase() !== word) return counted;
  // `50 gp (½ lb)` is a stack of coins, but `50 gp gem` is one gem.
  return counted.name.length === word.length ? { ...counted, name: coin.name } : null;
}

/** Takes the place off `Club, in hand` and `Cloak (worn)`. `Crossbow, hand` and `Pouch, belt` are names. */
function takePlace(row: Row, name: string): string {
  const [end = "", words = ""] =
    /(?:, | - | ?\()([io]n [a-z ]{4,10}|worn|held|stored|hidden|hand|belt|back)\)?$/i.exec(name) ?? [];
  const place = placeNamed(words);
  if (!place || NAMED_FOR_PLACE.test(name)) return name;
  row.system.place = place;
  return name.slice(0, -end.length);
}

/** The name is what stands before the first fact. Other words after that are a place or a note. */
function readItem(row: Row, line: string, coins: CoinsByWord): Refusal | null {
  // In `Torch,3,1 lb` the commas may all be separators.
  if (/[^\d\s],\d+,\d/.test(line)) return refuse("unclearLine");
  const facts = factsIn(line, coins);
  const name = takePlace(row, facts[0] ? tidy(line.slice(0, facts[0].start)) : line.replace(/:$/, ""));
  const counted = countOf(name, facts, coins);
  row.name = counted?.name ?? name;
  if (!name) return refuse("noName");
  if (name.includes("\t") || parseMassUnit(amountsIn(name).find(({ start }) => !start)?.unit ?? "")) {
    if (!facts.some(({ kind }) => kind === "mass")) return refuse("unclearLine");
    row.name = row.name.replaceAll("\t", " ");
  }
  const bare = facts.find(({ kind }) => kind === "bare");
  const isBracketed = !!bare && /[([]/.test(line.charAt(bare.start - 1));
  const isCount =
    /^[\d,]+$/.test(bare?.text ?? "") && (isBracketed || facts.some(({ kind }) => kind === "mass"));
  if (bare && !isCount) return refuse("bareNumber", { text: bare.text });

  for (const [index, fact] of facts.entries()) {
    const refusal = takeFact(row, fact, coins);
    if (refusal) return refusal;
    const note = tidy(line.slice(fact.end, facts[index + 1]?.start));
    const place = note && placeNamed(note);
    if (place) row.system.place = place;
    else if (note) row.notes.push(note);
  }
  const refusal = counted && takeCount(row, counted.count);
  if (refusal) return refusal;
  // In `300 silver coins (3#)` and `Darts x20 (1 lb)` the mass may be of them all or of one.
  const isCountFirst = counted?.isBundle && !name.startsWith(counted.name);
  const isPluralTimes = row.system.mass && !row.share && /s,? [x×] ?\d/i.test(line);
  if (isCountFirst || /[ ([][x×] ?\d+[)\]]? ?\(\d/i.test(line)) row.share ??= "unclear";
  else if (isBracketed || counted?.isBundle) row.isBundle = true;
  else if ((bare || isPluralTimes) && row.system.quantity !== 1)
    row.problems.push(remark(row.row, "readAsCount", row.name, { count: row.system.quantity ?? 1 }));
  else if (row.share && row.system.quantity === undefined)
    row.problems.push(remark(row.row, "noCount", row.name));
  return null;
}

/** Reads `23 gp, 4 sp` as stacks of coins. */
function readPurse(number: number, line: string, coins: CoinsByWord): Row[] {
  const purse = readCoins(line.replace(/^(?:coins?|money|cash|currency|gold|wealth) ?[:-] ?/i, ""), coins);
  const rows = (purse.ok ? purse.parts : []).map(({ count, coin }, part): Row | null => {
    if (!coin || !readCount(String(count)).ok) return null;
    const { name, img, mass, value, description } = coin;
    const system = { quantity: count, mass, value, ...(description && { description }) };
    return { ...newRow(number, name, part), type: "coin", img, system, isExact: true };
  });
  return rows.every((row) => row !== null) ? rows : [];
}

export function readLine(number: number, raw: string, coins: CoinsByWord, part: number = 0): Row[] {
  const line = withoutMarks(raw);
  const purse = line.length > LONGEST_LINE || !/\d/.test(line) ? [] : readPurse(number, line, coins);
  if (purse.length > 0) return purse;
  const row = newRow(number, excerpt(line), part);
  row.isMarked = isBold(raw) || line.endsWith(":");
  const refusal =
    line.length > LONGEST_LINE ? refuse("tooLong", { text: row.name }) : readItem(row, line, coins);
  if (refusal) row.problems.push(error(number, refusal));
  const saysNothing = Object.keys(row.system).length === 0;
  row.isHeading = /^(?:#|\/\/)/.test(line) || (saysNothing && (isTitle(line) || isSentence(line)));
  return [row];
}

/** The things in `sword, shield, 3 torches`. A name can hold two commas, so a run has `least` parts, or a count. */
export function partsOf(line: string, coins: CoinsByWord, least: number): string[] {
  if (line.length > LONGEST_LINE || isSentence(line)) return [line];
  const parts =
    line.match(/(?:[([][^()[\]]*[)\]]|[^,]|,(?=\d))+/g)?.map((part) => part.trim().replace(/^and /, "")) ??
    [];
  if (parts.length < Math.min(3, least) || parts.length > 99 || !parts.every((part) => /\p{L}/u.test(part)))
    return [line];
  const isMeasured = factsIn(line, coins).some(({ kind }) => kind === "mass" || kind === "price");
  const isRun = parts.length >= least || parts.slice(1).some(leadingCount);
  return isRun && !isMeasured && parts.every((part) => !/^(?:[x×] ?\d|qty)/i.test(part)) ? parts : [line];
}
