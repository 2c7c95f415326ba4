// Run by .ci/install, in a project that has just installed the package.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { parseGear } from "pack-and-pace/exchange";
import { deriveFigure } from "pack-and-pace/rules";

const COMMAND = "node_modules/.bin/pack-and-pace";
const SYSTEM = "systems/pack-and-pace";
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

const { items } = parseGear("3 x Torch, 1 lb\nDagger (1#)");
assert.equal(deriveFigure({ items }).load.mass, 4);

const { exports, version } = readJson("node_modules/pack-and-pace/package.json");
for (const entry of ["./rules", "./exchange"])
  assert.ok(existsSync(`node_modules/pack-and-pace/${exports[entry].types}`), `${entry} has no types`);

execFileSync(COMMAND, ["install", "foundry"]);
const manifest = readJson(`foundry/Data/${SYSTEM}/system.json`);
assert.equal(manifest.version, version);
for (const { path } of manifest.packs)
  assert.ok(existsSync(`foundry/Data/${SYSTEM}/${path}/CURRENT`), `${path} was not installed`);
const chunks = readdirSync(`foundry/Data/${SYSTEM}/chunks`).map((name) => `chunks/${name}`);
assert.ok(chunks.length > 0, "No chunk was installed");

const preview = spawn(COMMAND, ["preview"], {
  env: { ...process.env, PORT: "0" },
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const printed = await once(preview.stdout, "data", { signal: AbortSignal.timeout(60_000) });
  const [address] = /http:\S+/.exec(String(printed));
  for (const path of ["", ...[...manifest.esmodules, ...chunks].map((script) => `${SYSTEM}/${script}`)])
    assert.equal((await fetch(address + path, { method: "HEAD" })).status, 200, `/${path} is not served`);
} finally {
  preview.kill();
}
