// Makes the likeliest mistakes in a copy of the source, and expects the checks to fail on each.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../tools/paths.ts";
import { inScratch } from "../../tools/scratch.ts";

const COPIED = ["src", "package.json", "tsconfig.json", "tsconfig.base.json", ".oxlintrc.json"];
const TYPE_CHECK = ["tsc", "-p", ".", "--pretty", "false"];
const LINT = ["oxlint", "src"];

function runAfter([command, ...args], path, edit) {
  return inScratch(async (copy) => {
    for (const name of COPIED) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
    const file = join(copy, "src", path);
    writeFileSync(file, edit(readFileSync(file, "utf8")));
    const { status, stdout } = spawnSync(join(ROOT, "node_modules", ".bin", command), args, {
      cwd: copy,
      encoding: "utf8",
    });
    return { failed: status !== 0, stdout };
  });
}

const adding = (line) => (text) => `${text}\n${line}\n`;
const renaming = (name) => (text) => text.replaceAll(`${name}:`, "renamed:");

test("the source passes as it is", async () => {
  expect(await runAfter(TYPE_CHECK, "i18n.ts", (text) => text)).toEqual({ failed: false, stdout: "" });
});

test.each([
  [
    "renaming an item's field that the rules read",
    "data/item/armor.ts",
    renaming("dexPenalty"),
    /adapter\.ts/,
  ],
  ["renaming an actor's", "data/actor/figure.ts", renaming("carryMultiplier"), /adapter\.ts/],
  [
    "a misspelled type",
    "rules/figure/item.ts",
    adding('export const x = (item: FigureItem) => item.type === "armour";'),
    /armour/,
  ],
  [
    "a field of another type",
    "rules/figure/item.ts",
    adding('export const x = (item: FigureItem) => field(item, "shield");'),
    /shield/,
  ],
  [
    "an operation with no planner",
    "rules/inventory/operations.ts",
    (text) => text.replace("| AddOperation", '| AddOperation | { kind: "juggle"; holder: string }'),
    /inventory\/plan\.ts.*juggle/,
  ],
  ["an unknown refusal", "rules/refusal.ts", adding('refuse("noSuchReason");'), /noSuchReason/],
  ["an unknown text", "i18n.ts", adding('t("Task.nope");'), /Task\.nope/],
  ["an unknown template", "id.ts", adding('templatePath("sheet/nope");'), /sheet\/nope/],
])("%s fails the type check", async (_, path, edit, error) => {
  expect(await runAfter(TYPE_CHECK, path, edit)).toEqual({
    failed: true,
    stdout: expect.stringMatching(error),
  });
});

test.each([
  ["rules/limits.ts", "../exchange/list.ts"],
  ["queries/actors.ts", "../documents/actor.ts"],
  ["commands/inventory/change.ts", "../combat/attack.ts"],
  ["commands/party/share.ts", "../../rules/party/solver/share/fit.ts"],
])("%s may not import even a type from %s", async (path, from) => {
  const { failed, stdout } = await runAfter(
    LINT,
    path,
    (text) => `import type * as Other from "${from}";\nexport type { Other };\n${text}`,
  );
  expect([failed, stdout]).toEqual([true, expect.stringContaining("no-restricted-imports")]);
});
