// The npm package as a user gets it: packed, unpacked outside the checkout, and run by plain Node.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { ROOT } from "../../tools/paths.ts";

const home = mkdtempSync(join(tmpdir(), "pack-and-pace-"));
const installed = join(home, "node_modules", "pack-and-pace");
const program = join(installed, packageJson.bin["pack-and-pace"]);
const run = (...args) => spawnSync(process.execPath, [program, ...args], { cwd: home, encoding: "utf8" });

function folderWith(...paths) {
  const folder = mkdtempSync(join(home, "data-"));
  for (const path of paths) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), "{}");
  }
  return folder;
}

const listing = (folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();

beforeAll(() => {
  // A copy without scripts, so that packing does not rebuild what other tests are reading.
  const source = join(home, "source");
  cpSync(join(ROOT, "dist"), join(source, "dist"), { recursive: true });
  writeFileSync(join(source, "package.json"), JSON.stringify({ ...packageJson, scripts: {} }));
  const [{ files }] = JSON.parse(
    execFileSync("npm", ["pack", "--dry-run", "--json"], { cwd: source, encoding: "utf8" }),
  );
  for (const { path } of files) cpSync(join(source, path), join(installed, path));
  for (const name of Object.keys(packageJson.dependencies)) {
    symlinkSync(join(ROOT, "node_modules", name), join(home, "node_modules", name), "junction");
  }
}, 120_000);

afterAll(() => rmSync(home, { recursive: true, force: true }));

test("the exports run in plain Node", () => {
  const script = `
    import { applyMaPenalty, planLighten, planRetrieval } from "pack-and-pace/rules";
    import { parseGear } from "pack-and-pace/exchange";
    console.log(applyMaPenalty(26, 6), parseGear("Dagger (1#)").items[0].name, typeof planLighten, typeof planRetrieval);`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: home,
    encoding: "utf8",
    env: { NO_COLOR: "1" },
  });
  expect(output.trim()).toBe("14 Dagger function function");
  for (const entry of ["./rules", "./exchange"])
    expect(existsSync(join(installed, packageJson.exports[entry].types))).toBe(true);
});

test("preview serves the page and the system, and prints its address", async () => {
  const child = spawn(process.execPath, [program, "preview"], { cwd: home, env: { PORT: "0" } });
  onTestFinished(() => void child.kill());
  const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(await once(child.stdout, "data")));
  const responses = await Promise.all(
    ["", "systems/pack-and-pace/system.json", "packs/gear.json"].map((path) => fetch(url + path)),
  );
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 200]);
});

test("install replaces our own folder and touches nothing else", () => {
  const data = folderWith(
    "Config/options.json",
    "Data/systems/other/system.json",
    "Data/worlds/home/world.json",
  );
  const before = listing(data);
  const target = join(data, "Data", "systems", "pack-and-pace");
  expect(run("install", data).status).toBe(0);
  writeFileSync(join(target, "stale.hbs"), "");
  expect(run("install", join(data, "Data")).stdout).toContain(target);
  expect(listing(target)).toEqual(listing(join(installed, "dist", "pack-and-pace")));
  expect(listing(data).filter((path) => !path.includes("pack-and-pace"))).toEqual(before);
});

test("install replaces a link, and leaves what it pointed at", () => {
  const [data, build] = [folderWith("Data/systems/README.txt"), folderWith("mine.txt")];
  symlinkSync(build, join(data, "Data", "systems", "pack-and-pace"), "junction");
  expect([run("install", data).status, listing(build)]).toEqual([0, ["mine.txt"]]);
});

test.each([
  [["notes.txt"], /not a Foundry user data folder/],
  [["systems/solar.txt"], /not a Foundry user data folder/],
  [["Data/systems/pack-and-pace/notes.txt"], /left alone/],
  [["Data/systems/pack-and-pace/system.json", "Data/systems/pack-and-pace/.git/HEAD"], /left alone/],
])("install refuses a folder with %j", (paths, message) => {
  const folder = folderWith(...paths);
  const before = listing(folder);
  expect(run("install", folder)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(listing(folder)).toEqual(before);
});

test("a wrong command or a missing folder is named", () => {
  expect([run("instal").stderr, run("install", "nowhere").stderr]).toEqual([
    expect.stringMatching(/^Usage/),
    expect.stringMatching(/no folder .*nowhere/),
  ]);
});
