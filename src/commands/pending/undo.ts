import { report } from "../../notify.ts";
import { knownWriter } from "../../writer/writer.ts";
import { type PendingGesture, pendingOn, reversibleGestures, show, type Shown } from "./gestures.ts";
import { offersFrom } from "../undo/history.ts";
import { canUndo, requestUndo } from "../undo/request.ts";

function pendingToUndo(actor: Actor.Implementation): PendingGesture | undefined {
  const gestures = pendingOn(actor);
  const takenBack = new Set(gestures.map(({ undoes }) => undoes));
  return gestures.findLast(
    ({ ref, stacks, isDoomed, undoes }) =>
      undoes === undefined && stacks.size > 0 && !isDoomed && !takenBack.has(ref.id),
  );
}

/** The writer's last change that no Undo is on its way for, if this tab made it. */
function writtenToUndo(actor: Actor.Implementation): string | undefined {
  const takenBack = pendingOn(actor).flatMap(({ undoes }) => (undoes === undefined ? [] : [undoes]));
  const writer = knownWriter([actor]);
  if (!writer || takenBack.includes(null)) return undefined;
  const last = offersFrom(writer, actor.uuid).findLast(({ stepId }) => !takenBack.includes(stepId));
  const isOwn = !!last && reversibleGestures().has(last.stepId);
  return isOwn && (takenBack.length > 0 || canUndo(actor, last.stepId)) ? last.stepId : undefined;
}

export function hasGestureToUndo(actor: Actor.Implementation): boolean {
  return !!pendingToUndo(actor);
}

/**
 * Undoes the last change that an actor's sheet shows. A gesture of this tab is seen to go back at once. It is named to
 * the writer, or Undo would take back the change before it if it is refused.
 */
export async function undoShown(actor: Actor.Implementation): Promise<void> {
  const { uuid } = actor;
  const gesture = pendingToUndo(actor);
  const stepId = gesture?.ref.id ?? writtenToUndo(actor);
  const reversals = reversibleGestures().get(stepId ?? "");
  const shown: Shown = {
    keys: reversals?.map(({ key }) => key) ?? [uuid],
    addTo: (foreseen) => (reversals ? foreseen.addUndo(reversals) : null),
    undoes: stepId ?? null,
  };
  const outcome = await show(shown, ({ id }) => requestUndo({ uuid, stepId, gestureId: id }, id));
  if (!gesture || (await gesture.answered)) report(outcome);
}
