/**
 * Marks an update that the system makes while it migrates a world, or links or replaces a token. It is not checked again, and starts no
 * request, since that would wait in the queue behind the one that is making the update.
 */
export const OWN_WRITE: object = { packAndPaceLinking: true };

export function isOwnWrite(options: object): boolean {
  return "packAndPaceLinking" in options;
}
