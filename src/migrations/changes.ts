/** Stored data, of a shape that only its migration knows. */
export type Source = Record<string, unknown>;

/**
 * What changes from one stored format to the next. Each function changes the plain data that it is given.
 * For an unlinked token, `actor` gets only the fields that the token overrides, so it must fill in nothing.
 * Foundry drops fields that are not in the schema as it loads, so a field being renamed stays there meanwhile.
 */
export interface Changes {
  actor?: (system: Source, type: string) => void;
  item?: (system: Source, type: string, name: string) => void;
  houseRules?: (ruleset: Source) => void;
}
