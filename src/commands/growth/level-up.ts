import { audience } from "../../chat/audience.ts";
import { plainMessage } from "../../chat/card.ts";
import { t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { actingFor } from "../../queries/acting.ts";
import { nameFor } from "../../queries/actors.ts";
import { type Level, type LevelChoice, planLevel, progressOf } from "../../queries/growth.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";
import { posting, updating } from "../../writer/write.ts";
import { defineFigureRequest } from "../costs/turn-request.ts";
import { undoable } from "../undo/history.ts";

interface Request {
  choice: LevelChoice;
  /** The level that the sender saw. With two levels due, a second click would otherwise spend the next one too. */
  from: number;
  whisper: string[];
}

const requestLevel = defineFigureRequest<Request, Level>(
  "levelUp",
  ({ actor, user, sceneId }, { choice, from, whisper }) => {
    if (progressOf(actor).level !== from) return refuse("levelSpent", { name: nameFor(user, actor) });
    const planned = planLevel(actor, choice, user);
    if (!planned.ok) return planned;
    const { system, ...gained } = planned;
    const { level, name, value, hitPoints } = gained;
    const [id, skill] = [foundry.utils.randomID(), actor.items.get(choice.skillId ?? "")];
    const card = plainMessage(actor, {
      id,
      title: t("Growth.reached", { level }),
      note: t(hitPoints > 0 ? "Growth.raisedWithHitPoints" : "Growth.raised", { name, value, hitPoints }),
      data: { kind: "level", uuid: actor.uuid },
    });
    const act = [
      updating(actor, { system }),
      ...(skill ? [updating(skill, { system: { level: value } })] : []),
      posting({ ...card, whisper }, user),
    ];
    return { ...gained, act: undoable(act, undefined, { stepId: id, user, sceneId, key: actor.uuid }) };
  },
);

/** Spends one level that is due. */
export async function levelUp(actor: Actor.Implementation, choice: LevelChoice): Promise<Outcome<Level>> {
  const acting = actingFor(actor);
  if (!acting.ok) return report(acting);
  const { ability, skillId } = choice ?? {};
  const from = progressOf(acting.actor).level;
  return report(
    await requestLevel(actor, { choice: { ability, skillId }, from, whisper: audience().whisper }),
  );
}
