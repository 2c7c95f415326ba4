const SHOOTS = /(?:(?<!el|rain)bow|sling|slingshot|gun|pistol|revolver|rifle|carbine|musket|blaster)s?\b/i;
const IS_LONG = /\b(?:spear|halberd|pike|lance)s?\b/i;
const RANGE = 50;
const LONG_REACH = 2;

/**
 * For a weapon whose source says nothing of distance, such as a rulebook's table or a world of format 1. One that has
 * ammunition, or is thrown, needs no range, since a blank is no limit. The others would reach 1 cell, and only a name
 * tells a pistol or a spear from a club.
 */
export function giveUsualReach(system: Record<string, unknown>, type: string, name: string): void {
  if (type !== "weapon" || system.ammunition || system.range) return;
  if (SHOOTS.test(name) && !system.thrown) system.range = RANGE;
  else if (IS_LONG.test(name)) system.reach = LONG_REACH;
}
