export { setOut } from "./drop.ts";
export { forgetParty } from "./party.ts";
export { marksOf, split } from "./reading.ts";
export { clearRange, forgetLand, shadeRange } from "./shading.ts";
