// The searches behind Lighten and Share the load. Nothing outside this folder imports any other file of it.
export { cheapestToLeave } from "./cover/cheapest.ts";
export type { Member } from "./share/carriers.ts";
export type { Task } from "./share/fit.ts";
export { type Party, planShare, planShareInSteps, type Sharing } from "./share/plan.ts";
