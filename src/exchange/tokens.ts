/** A number in a line, with the word or sign that goes with it. */
export interface Amount {
  number: string;
  /** In lower case and without dots, so that `G.P.` is `gp`. Blank for a bare number. */
  unit: string;
  start: number;
  end: number;
}

/** No line or cell that is longer is searched for numbers or marks, which keeps the time linear in the input. */
export const LONGEST_LINE = 300;

const FRACTION = "[¼-¾⅐-⅞]";
const NUMBER = [
  String.raw`\d+[ -]\d+/\d+`,
  String.raw`(?:\d+ ?)?${FRACTION}`,
  String.raw`[1-9]\d{0,2}(?:[ '’]\d{3})+(?![\d/])(?:[.,]\d+)?`,
  String.raw`[.,]?\d+(?:[.,/]\d+)*`,
].join("|");
const SIGN = String.raw`\p{Sc}`;
const WORD = String.raw`\p{L}\.\p{L}(?!\p{L})\.?|\p{L}+(?![\p{L}\d])\.?|\p{L}{2}(?=\d)|#|${SIGN}`;

/**
 * A number that is not the tail of a word, as in `1d8` or `+1`. Each repeat in the pattern starts with a mark that ends
 * the one before, so a text can match it in only one way.
 */
const AMOUNT = new RegExp(
  String.raw`(?<![\p{L}\d+/#])(?:([x×]) ?(\d+(?:[.,]\d+)*)|(${SIGN})? ?((?:(?<![^ (,])[-−])?(?:${NUMBER}))(?: ?(${WORD}))?)`,
  "giu",
);

export function unitKey(word: string): string {
  return word.toLowerCase().replaceAll(".", "").replace("×", "x");
}

/** Finds `3 lb`, `$12`, `x20` and the like, from left to right. */
export function amountsIn(text: string): Amount[] {
  return [...text.slice(0, LONGEST_LINE).matchAll(AMOUNT)].map((match) => {
    const [whole, times, count, sign, number = "", word = ""] = match;
    const start = match.index + whole.length - whole.trimStart().length;
    const end = match.index + (sign && word ? whole.slice(0, -word.length).trimEnd() : whole).length;
    // In `Flail,3 lb` the comma parts two remarks.
    const digits = count ?? (/\S/.test(text[start - 1] ?? "") ? number.replace(/^,/, "") : number);
    return { number: digits, unit: unitKey(times ?? sign ?? word), start, end };
  });
}
