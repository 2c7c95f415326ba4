export interface Background {
  race: string;
  gender: string;
  vocation: string;
  level: number;
  /** In years. */
  age: number | null;
}

/** The initials of race, gender and vocation, then level, then age in decades: RFC426. Empty until all three are given. */
export function backgroundCode({ race, gender, vocation, level, age }: Background): string {
  const initials = [race, gender, vocation].map((word) => /[\p{L}\p{N}]/u.exec(word)?.[0]?.toUpperCase());
  return initials.includes(undefined)
    ? ""
    : `${initials.join("")}${level}${age === null ? "" : Math.floor(age / 10)}`;
}
