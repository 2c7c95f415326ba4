// `cover/` chooses what to leave so that a load fits a limit, and `share/` divides a load among a party. Code outside
// this folder imports only this file.
export { cheapestToLeave } from "./cover/cheapest.ts";
export { type Proved, UNPROVED } from "./share/aims.ts";
export { binsAndGoods, type Carrier, type Sharer, type SharedStock, type Stocked } from "./share/carriers.ts";
export type { Pausable } from "./share/fit.ts";
export { divide, type Division } from "./share/plan.ts";
export type { Parcel } from "./share/transfers.ts";
