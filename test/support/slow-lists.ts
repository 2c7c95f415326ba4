const fill = (piece, size) => piece.repeat(size / piece.length);

/** Lists of about `size` characters, of the kinds that make a careless parser hang. */
export const SLOW_LISTS = {
  "A line of masses": () => `Herbs ${"1g.".repeat(26)}1g x`,
  "A header of one title": (size) => `name,${fill("mass,", size)}\nRope,1`,
  "A header in quotes": (size) => `name,mass,${fill('"a",', size)}\nRope,1`,
  "A line of spaces": (size) => `Rope${fill(" ", size)}x`,
  "A cell of digits": (size) => `name,mass,cost\nRope,${fill("1", size / 2)},${fill("1,", size / 2)}`,
  "A name of brackets": (size) => `name,mass\n${fill("([*", size)},1`,
};
