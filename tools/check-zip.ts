import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import type source from "../system.json";
import type { Translations } from "./language.ts";
import { readPack } from "./read-pack.ts";
import { inScratch } from "./scratch.ts";

type Files = Record<string, Uint8Array>;
type Manifest = typeof source;

const MOST_GZIPPED_BYTES = 250_000;

function findAll(texts: readonly string[], pattern: RegExp): string[] {
  return texts.flatMap((text) => Array.from(text.matchAll(pattern), (match) => match[1] ?? ""));
}

function readPacks(files: Files, { packs }: Manifest): Promise<Map<string, object[]>> {
  return inScratch(async (scratch) => {
    for (const [path, bytes] of Object.entries(files)) {
      if (!packs.some((pack) => path.startsWith(`${pack.path}/`))) continue;
      mkdirSync(dirname(join(scratch, path)), { recursive: true });
      writeFileSync(join(scratch, path), bytes);
    }
    const read = new Map<string, object[]>();
    for (const { name, path } of packs) {
      read.set(name, files[`${path}/CURRENT`] ? (await readPack(join(scratch, path))).documents : []);
    }
    return read;
  });
}

function referredFiles(manifest: Manifest, code: readonly string[], others: readonly string[]): string[] {
  const lists = findAll(code, /partials: (\[[^\]]*\])/g);
  const templates = [
    ...findAll(code, /(?:templatePath\(|template: )"([\w/-]+)"/g),
    ...findAll(lists, /"([\w/-]+)"/g),
  ];
  return [
    manifest.license,
    ...manifest.esmodules,
    ...manifest.styles.map(({ src }) => src),
    ...manifest.languages.map(({ path }) => path),
    ...templates.map((name) => `templates/${name}.hbs`),
    ...[...Object.keys(manifest.documentTypes.Actor), ...Object.keys(manifest.documentTypes.Item)].map(
      (type) => `icons/default/${type}.svg`,
    ),
    ...findAll([...code, ...others], /systems\/(?:pack-and-pace|\$\{SYSTEM_ID\})\/([\w/-]+\.\w+)/g),
  ];
}

/** For a key that is put together at run time, the group that it is in. */
function referredKeys(manifest: Manifest, code: readonly string[], templates: readonly string[]): string[] {
  const own = [
    ...findAll(code, /\bt\(\s*["`]([\w.]*\w)(?:["`]|\.\$)/g),
    ...findAll(code, /\brefuse\(\s*"(\w+)"/g).map((reason) => `Refusal.${reason}`),
    ...findAll(templates, /pp-text ["']([\w.]+)["']/g),
    ...findAll([...code, ...templates], /["'`]PACKPACE\.([\w.]*\w)(?:["'`]|\.\$)/g),
  ];
  const types = Object.entries(manifest.documentTypes).flatMap(([kind, named]) =>
    Object.keys(named).map((type) => `TYPES.${kind}.${type}`),
  );
  return [...own.map((key) => `PACKPACE.${key}`), ...types];
}

function hasKey(translations: Translations, key: string): boolean {
  const step = (at: string | Translations | undefined, name: string): string | Translations | undefined =>
    typeof at === "object" ? at[name] : undefined;
  return key.split(".").reduce(step, translations) !== undefined;
}

/** How many bytes a browser downloads for a script. */
export function gzippedSize(script: Uint8Array): number {
  return gzipSync(script).length;
}

/** Opens a release's zip and lists what is wrong with it, by nothing but what is inside. */
export async function checkZip(zip: Uint8Array): Promise<string[]> {
  const files = unzipSync(zip);
  const text = (path: string): string => strFromU8(files[path] ?? new Uint8Array());
  if (!files["system.json"]) return ["system.json is not at the root"];
  const manifest = JSON.parse(text("system.json")) as Manifest;
  const [script = ""] = manifest.esmodules;
  const { sourcesContent: code = [] } = JSON.parse(text(`${script}.map`) || "{}") as {
    sourcesContent?: string[];
  };
  const templates = Object.keys(files)
    .filter((path) => path.endsWith(".hbs"))
    .map(text);
  const packs = await readPacks(files, manifest);
  const others = [...templates, JSON.stringify([manifest, ...packs.values()])];

  const problems = [`${script}.map`, ...referredFiles(manifest, code, others)]
    .filter((path) => !files[path])
    .map((path) => `${path} is missing`);
  for (const { path } of manifest.languages) {
    const translations = JSON.parse(text(path) || "{}") as Translations;
    for (const key of referredKeys(manifest, code, templates))
      if (!hasKey(translations, key)) problems.push(`${path} lacks ${key}`);
  }
  for (const name of [
    ...packs.keys(),
    ...findAll([...code, ...others], /Compendium\.pack-and-pace\.([\w-]+)/g),
  ]) {
    if (!packs.get(name)?.length) problems.push(`the pack ${name} is missing or empty`);
  }
  if (/^import\b|\bprocess\.env\b/m.test(text(script)))
    problems.push(`${script} needs something that a browser lacks`);
  const size = gzippedSize(files[script] ?? new Uint8Array());
  if (size > MOST_GZIPPED_BYTES)
    problems.push(`${script} is ${size} bytes gzipped, and may be at most ${MOST_GZIPPED_BYTES}`);
  return [...new Set(problems)];
}
