import type { ApplicationV2 } from "../apps/application.ts";
import type { Document } from "./document.ts";

export type SheetClass = new (options: { document: Document }) => ApplicationV2;

export interface SheetOptions {
  types?: string[];
  makeDefault?: boolean;
}

const registered: (SheetOptions & { documentName: string; cls: SheetClass })[] = [];

export function registerSheet(documentName: string, cls: SheetClass, options?: SheetOptions): void {
  registered.push({ ...options, documentName, cls });
}

export function sheetClassOf({ documentName, _source }: Document): SheetClass | undefined {
  const fitting = registered.filter(
    (each) => each.documentName === documentName && (each.types?.includes(_source.type as string) ?? true),
  );
  return (fitting.findLast((each) => each.makeDefault) ?? fitting.at(-1))?.cls;
}
