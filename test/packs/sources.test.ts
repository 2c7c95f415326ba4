import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { readPacks } from "../../tools/build-packs.ts";
import { ROOT } from "../../tools/paths.ts";

it.each([
  ["gear/tools.yaml", "icon: lens", "icon: monocle", /no icons\/items\/monocle\.svg/],
  ["gear/tools.yaml", "icon: lens", "icno: lens", /tools\.yaml.*icno/s],
  ["gear/tools.yaml", "  Crowbar:", "  Dagger:", /"Dagger" is defined twice/],
  ["gear/tools.yaml", "  Crowbar:", "  Rope:", /tools\.yaml.*unique/s],
  ["kits.yaml", "3 x Torch", "3 x Torches", /Delver's kit names "Torches"/],
  ["actors.yaml", "Open pouch: [", "Dagger: [", /Dagger is not a container/],
  ["actors.yaml", "hidden: [Dagger]", "boot: [Dagger]", /actors\.yaml.*boot/s],
  ["scenes.yaml", "actor: Bandit", "actor: Brigand", /names "Brigand"/],
])("refuses %s with %j changed to %j", (file, from, to, message) => {
  const sources = mkdtempSync(join(tmpdir(), "pack-sources-"));
  onTestFinished(() => rmSync(sources, { recursive: true }));
  cpSync(join(ROOT, "packs"), sources, { recursive: true });
  writeFileSync(join(sources, file), readFileSync(join(sources, file), "utf8").replace(from, to));
  expect(() => readPacks(sources)).toThrow(message);
});

it("keeps the ids that worlds link to", () => {
  const idOf = (pack, name) =>
    readPacks()
      .get(pack)
      .documents.find((document) => document.name === name)._id;
  expect([idOf("gear", "Dagger"), idOf("actors", "Vala Tan")]).toMatchInlineSnapshot(`
    [
      "PY7B7CacEnmDNRgv",
      "0y13qu6shYBveLTi",
    ]
  `);
});
