import { parseMass } from "../rules/measure/mass.ts";
import { type Outcome, refuse } from "../rules/refusal.ts";
import { readCount, readMass } from "./cells.ts";
import { readHeading } from "./columns.ts";
import { error, excerpt, isAside, LIST_LIMITS, type Reading, warning } from "./list.ts";

const LONGEST_LINE = 300;
const BULLET = /^([-*•–]|\d+[.)])\s+/;
/** Brackets, and the marks that set a remark off from a name. A comma between digits is part of a number. */
const SEPARATOR = /([()[\];:|\t]|(?<!\d),|,(?!\d)|\s[-–—]\s)/;
const NUMBER = String.raw`[-−]?(?:[.,]?\d|[¼-¾⅐-⅞])[\d.,/¼-¾⅐-⅞]*`;
const STARTS_WITH_NUMBER = new RegExp(`^${NUMBER}`);
const MASS_AT_END = new RegExp(
  String.raw`\s((?:(?:\d+ (?=\d+/|[¼-¾⅐-⅞]))?${NUMBER} ?(?:#|lbs?|pounds?|oz|ounces?|kg|g)\.? ?)+(?:each|ea\.?|total)?)$`,
  "i",
);
const SHARE = /\s*\b(?:(total)|each|ea\.?)$/i;
const TIMES = /^(?:[x×]|qty\.?) ?(\d.*)$|^(\d.*?) ?[x×]$/i;
/** Measures that belong to a name, as in `Rope (50 ft)` and `10-foot pole`. */
const OTHER_MEASURE =
  /^[\d.,/]+[ -]?(['"’”]|(ft|feet|foot|in|inch(es)?|yds?|yards?|c?m|met(er|re)s?|days?|pints?|gal(lons?)?|m?l|person|man)\b)/i;

interface Facts {
  quantity?: number;
  mass?: number;
  share?: "each" | "total";
}

/** Takes one remark into `facts`. Null if it is part of the name. */
function takeRemark(remark: string, facts: Facts): Outcome | null {
  const times = TIMES.exec(remark);
  if (times) {
    const count =
      facts.quantity === undefined ? readCount(times[1] ?? times[2] ?? "") : refuse("unclearLine");
    if (count.ok) facts.quantity = count.value;
    return count;
  }
  if (!STARTS_WITH_NUMBER.test(remark) || OTHER_MEASURE.test(remark)) return null;
  if (!/[\p{L}#]/u.test(remark)) return refuse("bareNumber", { text: remark });
  const mass = readMass(remark.replace(SHARE, ""), "lb");
  if (facts.mass !== undefined) return mass.ok ? refuse("unclearLine") : null;
  const share = SHARE.exec(remark);
  if (mass.ok) Object.assign(facts, { mass: mass.value }, share && { share: share[1] ? "total" : "each" });
  return mass;
}

/** Peels quantities and masses off the end of a line. What is left is the name. */
function takeRemarks(line: string, facts: Facts): Outcome<{ name: string }> {
  const pieces = line.split(SEPARATOR);
  while (pieces.length > 1) {
    const remark = pieces.at(-1)?.trim() ?? "";
    const taken = remark ? takeRemark(remark, facts) : { ok: true as const };
    if (!taken) break;
    if (!taken.ok) return taken;
    pieces.splice(-2);
  }
  const kept = pieces.join("");
  // In `Rope (silk, 3 lb)` the closing bracket went with the mass.
  const bracket = /[([][^)\]]*$/.test(kept) && /[)\]]/.exec(line.slice(kept.length))?.[0];
  const name = (kept + (bracket || "")).trim();
  const isMass = (piece: string): boolean =>
    /[\p{L}#]/u.test(piece) && parseMass(piece.replace(SHARE, "")).ok;
  if (pieces.some(isMass)) return refuse("unclearLine");

  const tail = MASS_AT_END.exec(name) ?? /\s([x×] ?\d[\d,.]*)$/i.exec(name);
  const taken = tail && takeRemark(tail[1] ?? "", facts);
  if (!taken) return { ok: true, name };
  return taken.ok ? takeRemarks(name.slice(0, tail.index), facts) : taken;
}

/** Reads `Dagger (1#)`, `3 x torch, 1 lb`, `Arrow x20` or `300 silver coins (3# total)`. */
function readLine(line: string): Outcome<{ name: string; quantity?: number; mass?: number }> {
  if (line.length > LONGEST_LINE) return refuse("tooLong", { text: excerpt(line) });
  // In `Torch,3,1 lb` the commas may all be separators.
  if (/\D,\d+,\d/.test(line)) return refuse("unclearLine");
  const facts: Facts = {};
  const remarks = takeRemarks(line, facts);
  if (!remarks.ok) return remarks;
  const lead = OTHER_MEASURE.test(remarks.name)
    ? null
    : /^(\d[\d,.]*)(?:( ?x\s| ?×)|\s)\s*(\S.*)$/i.exec(remarks.name);
  const [, digits = "", times, name = remarks.name] = lead ?? [];
  if (lead) {
    const isMeasure = !times && parseMass(`${digits} ${name.split(" ")[0]}`).ok;
    const taken = isMeasure ? refuse("unclearLine") : takeRemark(`x${digits}`, facts);
    if (taken && !taken.ok) return taken;
    // `300 silver coins (3#)` is ambiguous: the mass may be of all the coins or of one.
    if (!times && facts.mass && !facts.share && facts.quantity !== 1) return refuse("eachOrTotal");
  }
  const { quantity, mass, share } = facts;
  if (!name) return refuse("noName");
  if (name.includes("\t")) return refuse("unclearLine");
  return { ok: true, name, quantity, mass: mass && share === "total" ? mass / (quantity || 1) : mass };
}

export function readPlainList(text: string): Reading {
  const reading: Reading = { rows: [], problems: [] };
  let count = 0;
  for (const [index, raw] of text.split("\n").entries()) {
    const line = raw
      .trim()
      .replace(BULLET, "")
      .replace(/^"([^"]*)"$/, "$1");
    const row = index + 1;
    if (
      !/[^-=`\s,;]/.test(line) ||
      line.startsWith("```") ||
      (count === 0 && readHeading(line)?.key === "name")
    )
      continue;
    if (++count > LIST_LIMITS.rows)
      return { rows: [], problems: [error(null, refuse("tooManyRows", LIST_LIMITS))] };
    const read = readLine(line.replace(/[^\S\t]+/g, " "));
    if (line.endsWith(":") || isAside(read.ok ? read.name : line))
      reading.problems.push(warning(row, "aside", line));
    else if (read.ok)
      reading.rows.push({ row, name: read.name, system: { mass: read.mass, quantity: read.quantity } });
    else reading.problems.push(error(row, read));
  }
  // Among lines with masses, one without may be a title, or have a mass that was not seen as one.
  const massless = reading.rows.filter(({ system }) => system.mass === undefined);
  if (massless.length < reading.rows.length)
    reading.problems.push(...massless.map(({ row, name }) => warning(row, "noMass", name)));
  return reading;
}
