import type { Source } from "./changes.ts";

const SHOOTS = /(?:(?<!el|rain)bow|sling|slingshot|gun|pistol|revolver|rifle|carbine|musket|blaster)s?\b/i;
const IS_LONG = /\b(?:spear|halberd|pike|lance)s?\b/i;
const RANGE = 50;
const LONG_REACH = 2;

/**
 * In format 1 any weapon struck at any distance. One with ammunition, or that is thrown, still does, since a blank
 * range is no limit. The others now reach 1 cell, and only a name tells a pistol or a spear from a club.
 */
export function giveReach(system: Source, type: string, name: string): void {
  if (type !== "weapon" || system.ammunition || system.range) return;
  if (SHOOTS.test(name) && !system.thrown) system.range = RANGE;
  else if (IS_LONG.test(name)) system.reach = LONG_REACH;
}
