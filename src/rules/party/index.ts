export { type Drop, type Lightening, type LightenTarget, planLighten } from "./lighten.ts";
export type { Member } from "./share/carriers.ts";
export { type Party, planShare, planShareInSteps, type Sharing } from "./share/plan.ts";
