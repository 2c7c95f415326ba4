import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { parse } from "yaml";
import { SYSTEM_ID } from "../../src/id.ts";
import { ROOT } from "../paths.ts";

/** A document as Foundry stores it. */
export interface Entry {
  _id: string;
  name?: string;
  [field: string]: unknown;
}

export interface Contents {
  documents: Entry[];
  folders?: Entry[];
}

/** Reads a YAML file, and names the field that does not fit the schema. */
export function readSource<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
): v.InferOutput<Schema> {
  try {
    return v.parse(schema, parse(readFileSync(path, "utf8")));
  } catch (error) {
    const fault = error instanceof v.ValiError ? v.summarize(error.issues) : String(error);
    throw new Error(`${path}: ${fault}`, { cause: error });
  }
}

/** The same names always give the same id, so that links into a compendium outlive a release. */
export function idOf(...names: (string | number)[]): string {
  return createHash("sha256").update(names.join("\n")).digest("base64").replace(/\W/g, "").slice(0, 16);
}

export function folderOf(type: string, name: string, parent: Entry | null = null): Entry {
  return { _id: idOf("folder", type, name), name, type, folder: parent?._id ?? null, sorting: "a" };
}

export function imagePath(name: string): string {
  if (!existsSync(join(ROOT, "icons", `${name}.svg`))) throw new Error(`There is no icons/${name}.svg.`);
  return `systems/${SYSTEM_ID}/icons/${name}.svg`;
}

export function paragraph(text: string): string {
  return `<p>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</p>`;
}

export function lookUp<Value>(known: ReadonlyMap<string, Value>, name: string, wantedBy: string): Value {
  const value = known.get(name);
  if (value === undefined) throw new Error(`${wantedBy} names "${name}", which is not defined.`);
  return value;
}
