import { report } from "../../notify.ts";
import { seeing } from "../../queries/foreseen.ts";
import { foreseeUndo } from "./foresee.ts";
import { type PendingGesture, pendingOn, reversibleGestures, show, type Shown } from "./pending-gestures.ts";
import { canUndo, requestUndo } from "./undo.ts";

function pendingToUndo(actor: Actor.Implementation): PendingGesture | undefined {
  const gestures = pendingOn(actor);
  const takenBack = new Set(gestures.map(({ undoes }) => undoes));
  return gestures.findLast(
    ({ ref, stacks, isDoomed, undoes }) =>
      undoes === undefined && stacks.size > 0 && !isDoomed && !takenBack.has(ref.id),
  );
}

/** The writer's last change, if this tab made it. While an Undo is on its way, the writer has yet to say which is next. */
function writtenToUndo(actor: Actor.Implementation): string | undefined {
  if (pendingOn(actor).some(({ undoes }) => undoes !== undefined)) return undefined;
  return [...reversibleGestures().keys()].find((id) => canUndo(actor, id));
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
  const stepId = gesture?.ref.id ?? seeing(null, () => writtenToUndo(actor));
  const reversals = reversibleGestures().get(stepId ?? "");
  const shown: Shown = {
    keys: reversals?.map(({ key }) => key) ?? [uuid],
    addTo: (foreseen) => (reversals ? foreseeUndo(foreseen, reversals) : null),
    undoes: stepId ?? null,
  };
  const outcome = await seeing(null, () =>
    show(shown, ({ id }) => requestUndo({ uuid, stepId, gestureId: id })),
  );
  if (!gesture || (await gesture.answered)) report(outcome);
}
