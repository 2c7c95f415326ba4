export const retrievalPending = true;
