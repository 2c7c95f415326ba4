export const partyPending = true;
