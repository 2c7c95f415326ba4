export const movementPending = true;
