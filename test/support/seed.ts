import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.SEED ?? 20_270_101) });

/** How many cases a random test draws: few under `npm test`, and many under `npm run test:long`. */
export const runs = (quick: number, long: number) => (process.env.LONG ? long : quick);
