export const turnPending = true;
