import { post } from "../../chat/post.ts";
import { speakerOf } from "../../chat/speaker.ts";
import { onEach } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import { findActor, owns } from "../../queries/actors.ts";
import { lightBearers, litItemsOf, worldTime } from "../../queries/light.ts";
import { isDue } from "../../rules/light/burning.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { defineRequest } from "../../writer/requests.ts";
import { isWriter } from "../../writer/writer.ts";
import { applyChange } from "../inventory/change.ts";

function hasDueLight(actor: Actor.Implementation): boolean {
  return litItemsOf(actor).some((item) => isDue(item, worldTime()));
}

/** A whisper waits for a player who is away, who would otherwise just find the torch gone. */
async function tellOwners(actor: Actor.Implementation, lines: readonly string[]): Promise<void> {
  if (lines.length === 0 || !actor.hasPlayerOwner) return;
  const whisper = game.users.filter((user) => owns(user, actor)).map(({ id }) => id);
  await post(`<p>${foundry.utils.escapeHTML(lines.join(" "))}</p>`, { speaker: speakerOf(actor), whisper });
}

async function burn({ uuid }: { uuid: string }, user: User.Implementation): Promise<Outcome> {
  const actor = findActor(uuid);
  if (!actor) return refuse("actorMissing");
  if (!hasDueLight(actor)) return { ok: true };
  const operations = [{ kind: "burn", holder: uuid }] as const;
  const outcome = await applyChange({ operations, sceneId: null }, user, { free: true });
  if (!outcome.ok) return outcome;
  await tellOwners(
    actor,
    outcome.notices.map(({ code, details }) => t(`Notice.${code}`, details)),
  );
  return { ok: true };
}

const requestBurn = defineRequest("burnLights", { actors: ({ uuid }) => [uuid], handle: burn });

/** A write that fails can itself change items, and would be tried without end. So it waits for the clock or a new tab. */
const failed = new Set<string>();

/** Sidebar actors go first, since their unlinked tokens inherit the result and then need no write. */
async function burnDueLights(): Promise<void> {
  const due = lightBearers().filter((actor) => !failed.has(actor.uuid) && hasDueLight(actor));
  for (const actor of due.sort((a, b) => Number(a.isToken) - Number(b.isToken))) {
    if (!(await isWriter([actor]))) continue;
    const { ok } = await requestBurn({ uuid: actor.uuid });
    if (!ok) failed.add(actor.uuid);
  }
}

/** Writes down what has burnt out. A light that nobody could write for waits until its owner or a GM connects. */
export function burnLights(): void {
  let [isRunning, isStale] = [false, false];
  const run = async (): Promise<void> => {
    isStale = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isStale) {
        isStale = false;
        await burnDueLights();
      }
    } finally {
      isRunning = false;
    }
  };
  Hooks.on("packAndPace.lightsChanged", () => void run());
  onEach(["updateWorldTime", "packAndPace.tabsChanged"], () => {
    failed.clear();
    void run();
  });
}
