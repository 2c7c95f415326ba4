export { checkCharges, checkRetrievalRoll, checkStep, optionsLeft } from "./afford.ts";
export { budgetOf, type Charge, chargeFor, leftOf, type Spend, spentOf, type Turn } from "./turn.ts";
