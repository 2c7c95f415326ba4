export { chanceOf } from "./odds.ts";
export { planRetrieval, type RetrievalStep } from "./plan.ts";
