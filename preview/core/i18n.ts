import type { Data } from "../store/protocol.ts";
import { host } from "./globals.ts";
import { getProperty } from "./utils.ts";
import { violation } from "./violations.ts";

const LOOKS_LIKE_KEY = /^[A-Z]{3,}(\.[\w-]+)+$/;

export class Localization {
  readonly lang = "en";
  /** Of core's own keys, there is only the one that the system reaches. */
  readonly translations: Data = { EFFECT: { StatusDead: "Dead" } };

  load(translations: Data): void {
    Object.assign(this.translations, translations);
  }

  has(key: string): boolean {
    return typeof getProperty(this.translations, key) === "string";
  }

  localize(key: string, data?: Data): string {
    if (data) return this.format(key, data);
    const text = getProperty(this.translations, key);
    if (typeof text === "string") return host.pseudoLanguage ? `⟦${text}⟧` : text;
    if (LOOKS_LIKE_KEY.test(key)) violation("language", `the key ${key} is missing`);
    return key;
  }

  format(key: string, data: Data = {}): string {
    return this.localize(key).replace(/{([^}]+)}/g, (_, name: string) => {
      if (data[name] === undefined) violation("language", `${key} was given no value for {${name}}`);
      return String(data[name]);
    });
  }
}
