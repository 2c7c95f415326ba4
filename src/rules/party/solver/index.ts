// `cover/` chooses what to leave so that a load fits a limit, and `share/` divides a load among a party. Code outside
// this folder imports only this file.
export { cheapestToLeave } from "./cover/cheapest.ts";
export type { Member } from "./share/carriers.ts";
export type { Pausable } from "./share/fit.ts";
export { type Party, planShare, planShareInSteps, type Sharing } from "./share/plan.ts";
