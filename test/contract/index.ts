/**
 * What the system takes Foundry to do, as checks that run unchanged on the stand-in and in a real world.
 * The build makes them into `contract.mjs`, beside the system's script. See docs/foundry.md.
 */
import { SYSTEM_ID } from "../../src/id.ts";
import { CANVAS } from "./canvas.ts";
import type { Checks } from "./check.ts";
import { DICE } from "./dice.ts";
import { DOCUMENTS } from "./documents.ts";
import { FIGURES } from "./figures.ts";
import { HITS } from "./hits.ts";
import { LIGHT } from "./light.ts";
import { MOVEMENT } from "./movement.ts";
import { PENDING } from "./pending.ts";
import { PHASES } from "./phases.ts";
import { Stage } from "./stage.ts";
import { WINDOWS } from "./windows.ts";

interface Result {
  check: string;
  result: "passed" | "skipped" | "failed";
  reason?: string;
}

const CHECKS: Checks = {
  ...MOVEMENT,
  ...FIGURES,
  ...PHASES,
  ...HITS,
  ...CANVAS,
  ...LIGHT,
  ...DICE,
  ...DOCUMENTS,
  ...WINDOWS,
  ...PENDING,
};
const TITLE = "Pack & Pace: what it relies on in Foundry";
const TIMEOUT_MS = 60_000;

async function attempt(check: Checks[string], stage: Stage) {
  try {
    return await check(stage);
  } finally {
    await stage.clear();
  }
}

function tell(results: Result[]): void {
  const count = (kind: Result["result"]) => results.filter(({ result }) => result === kind).length;
  const tally = `${count("passed")} passed, ${count("skipped")} skipped, ${count("failed")} failed`;
  console.table(results);
  ui.notifications[count("failed") > 0 ? "warn" : "info"](
    `Foundry ${game.version}: ${tally}. The browser's console lists each check.`,
    { permanent: true, console: false },
  );
}

/** For a macro. */
export async function run(checks: Checks = CHECKS): Promise<Result[]> {
  const [stage, results]: [Stage, Result[]] = [new Stage(), []];
  try {
    await stage.open();
    for (const [name, check] of Object.entries(checks)) {
      const outcome = await attempt(check, stage).then(
        (reason) => (reason ? { result: "skipped", reason } : { result: "passed" }),
        (error) => ({ result: "failed", reason: error.message }),
      );
      results.push({ check: name, ...outcome });
    }
  } finally {
    await stage.close();
  }
  tell(results);
  return results;
}

/** For Quench, whose batches are Mocha's: a test gets its controls as `this`. */
export function register(quench): void {
  const batch = ({ describe, it, before, after }) =>
    describe(TITLE, function () {
      const stage = new Stage();
      this.timeout(TIMEOUT_MS);
      before(() => stage.open());
      after(() => stage.close());
      for (const [name, check] of Object.entries(CHECKS)) {
        it(name, async function () {
          if (await attempt(check, stage)) this.skip();
        });
      }
    });
  quench.registerBatch(`${SYSTEM_ID}.contract`, batch, { displayName: TITLE });
}
