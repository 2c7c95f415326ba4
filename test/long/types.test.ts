// Makes the likeliest mistakes in a copy of the source, and expects the checks to fail on each.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { ROOT } from "../../tools/paths.ts";
import { inScratch } from "../../tools/scratch.ts";

const COPIED = ["src", "package.json", "tsconfig.json", "tsconfig.base.json", ".oxlintrc.json"];
const TYPE_CHECK = ["tsc", "-p", ".", "--pretty", "false"];
const LINT = ["oxlint", "--format", "unix", "src"];

/** `mistakes` are pairs of a path under `src/` and an edit to its text. */
function runAfter([command, ...args], mistakes) {
  return inScratch(async (copy) => {
    for (const name of COPIED) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
    for (const [path, edit] of mistakes) {
      const file = join(copy, "src", path);
      const text = readFileSync(file, "utf8");
      expect(edit(text), `the edit to ${path} changes nothing`).not.toBe(text);
      writeFileSync(file, edit(text));
    }
    const { status, stdout } = spawnSync(join(ROOT, "node_modules", ".bin", command), args, {
      cwd: copy,
      encoding: "utf8",
    });
    return { failed: status !== 0, stdout };
  });
}

const adding = (line) => (text) => `${text}\n${line}\n`;
const replacing = (old, fresh) => (text) => text.replaceAll(old, fresh);

/** One run finds them all, so each pattern must match the error of its own mistake alone. */
function failsOnEach(check, mistakes) {
  let result;
  beforeAll(async () => {
    result = await runAfter(
      check,
      mistakes.map(([, path, edit]) => [path, edit]),
    );
  }, 300_000);
  test.each(mistakes)("%s", (_name, _path, _edit, ...errors) => {
    for (const error of errors)
      expect(result).toEqual({ failed: true, stdout: expect.stringMatching(error) });
  });
}

test("the source passes as it is", async () => {
  expect(await runAfter(TYPE_CHECK, [])).toEqual({ failed: false, stdout: "" });
});

describe("the type check fails on", () => {
  failsOnEach(TYPE_CHECK, [
    [
      "a notice of a plan that has no text for the what-if",
      "rules/light/plan.ts",
      replacing('code: "wentOut"', 'code: "taskProgress"'),
      /light\/plan\.ts.*taskProgress/,
    ],
    [
      "a key that is put together from a code, and has no text",
      "commands/light/burn.ts",
      replacing("`Notice.${code}`", "`Rumor.${code}`"),
      /burn\.ts.*Rumor/,
    ],
    [
      "renaming an item's field that the rules read",
      "data/item/schema.ts",
      replacing("dexPenalty:", "clumsiness:"),
      /schema\.ts.*clumsiness/,
    ],
    [
      "renaming an actor's",
      "data/actor/figure.ts",
      replacing("carryMultiplier:", "strongBack:"),
      /figure\.ts(.|\n )*strongBack/,
    ],
    [
      "renaming an item's nested field",
      "data/item/schema.ts",
      replacing("max: number(1,", "most: number(1,"),
      /schema\.ts.*'most'/,
    ],
    [
      "renaming an actor's nested field",
      "data/actor/figure.ts",
      replacing("value: number(10,", "left: number(10,"),
      /figure\.ts.*'left'/,
    ],
    [
      "a nested field with no label",
      "data/actor/figure.ts",
      replacing("biography:", "motto:"),
      /Actor\.FIELDS\.details\.motto\.label/,
    ],
    [
      "a new field with no label",
      "rules/figure/item-fields.ts",
      replacing("  twoHanded: {", "  barbed: { ...OF_WEAPONS, initial: false },\n  twoHanded: {"),
      /Item\.FIELDS\.barbed\.label/,
    ],
    [
      "a misspelled type",
      "rules/figure/item.ts",
      adding('export const x = (item: FigureItem) => item.type === "armour";'),
      /armour/,
    ],
    [
      "a field of another type",
      "rules/figure/item.ts",
      adding('export const y = (item: FigureItem) => field(item, "shield");'),
      /Argument of type '"shield"'/,
    ],
    [
      "an operation with no rules",
      "rules/inventory/operations.ts",
      replacing("| AddOperation", '| AddOperation | { kind: "juggle"; holder: string }'),
      /kinds\.ts.*juggle/,
    ],
    ["an unknown refusal", "rules/refusal.ts", adding('refuse("noSuchReason", {});'), /noSuchReason/],
    ["an unknown text", "i18n.ts", adding('t("Task.nope", {});'), /Task\.nope/],
    [
      "a refusal without its details",
      "rules/limits.ts",
      adding('import { refuse } from "./refusal.ts";\nrefuse("notYours");'),
      /limits\.ts.*Expected 2 arguments/,
    ],
    [
      "a text with the wrong details",
      "i18n.ts",
      adding('t("Card.undoFor", { nmae: "Vala" });'),
      /i18n\.ts.*nmae/,
    ],
    [
      "a misspelled activity",
      "rules/costs/turn.ts",
      adding('export const x: Charge = { activity: "shedd", cost: "free" };'),
      /shedd/,
    ],
    [
      "the charge for one",
      "rules/costs/turn.ts",
      adding('export const y = (rules: TurnRules) => chargeFor("mountt", rules);'),
      /mountt/,
    ],
    [
      "a misspelled status",
      "queries/defeat.ts",
      adding('export const x = (actor: Actor.Implementation) => actor.statuses.has("stuned");'),
      /stuned/,
    ],
    [
      "a condition with no row",
      "rules/figure/conditions.ts",
      replacing("  bleeding: {},\n", ""),
      /conditions\.ts.*'bleeding' is missing/,
    ],
    [
      "a misspelled type of actor",
      "rules/figure/figure.ts",
      adding('export const x = (figure: Figure) => figure.type === "stach";'),
      /stach/,
    ],
    [
      "a card with no rows",
      "chat/card.ts",
      replacing('  | { kind: "plain" }\n', '  | { kind: "plain" }\n  | { kind: "omen"; undone?: boolean }\n'),
      /apps\/cards\.ts.*'omen' is missing/,
      /chat\/card\.ts.*'omen' is missing/,
    ],
    ["an unknown template", "id.ts", adding('templatePath("sheet/nope");'), /sheet\/nope/],
  ]);
});

// A second run, since the compiler says nothing of a missing row while another row is faulty.
describe("the type check fails on a row", () => {
  failsOnEach(TYPE_CHECK, [
    [
      "of an item's number with no bounds",
      "rules/figure/item-fields.ts",
      replacing("  twoHanded: {", "  barbs: { ...OF_WEAPONS, initial: 0 },\n  twoHanded: {"),
      /schema\.ts(.|\n )*'barbs' is missing/,
    ],
    [
      "of an operation with no cost",
      "rules/inventory/kinds.ts",
      replacing('    cost: "barred",\n', ""),
      /kinds\.ts.*'cost' is missing/,
    ],
    [
      "that is silent on overload",
      "rules/inventory/kinds.ts",
      replacing("    refusesOverload: ({ exchange }) => !!exchange,\n", ""),
      /kinds\.ts.*'refusesOverload' is missing/,
    ],
    [
      "with no permission",
      "rules/inventory/kinds.ts",
      replacing('    permission: "anyOwner",\n', ""),
      /kinds\.ts.*'permission' is missing/,
    ],
  ]);
});

describe("lint fails on importing even a type", () => {
  failsOnEach(
    LINT,
    [
      ["rules/limits.ts", "../exchange/list.ts"],
      ["queries/actors.ts", "../documents/actor.ts"],
      ["commands/inventory/change.ts", "../combat/attack.ts"],
      ["commands/party/share.ts", "../../rules/party/solver/share/fit.ts"],
    ].map(([path, from]) => [
      `from ${from} into ${path}`,
      path,
      (text) => `import type * as Other from "${from}";\nexport type { Other };\n${text}`,
      new RegExp(`${path}:1:.*no-restricted-imports`),
    ]),
  );
});
