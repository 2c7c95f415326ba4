import { previewInventory } from "../../commands/inventory/change.ts";
import { moving } from "../../commands/inventory/gestures.ts";
import type { PlannedChange } from "../../commands/inventory/plan.ts";
import { setPartyMembers } from "../../commands/party/members.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { describeRefusal, t } from "../../i18n.ts";
import { report } from "../../notify.ts";
import { findActor } from "../../queries/actors.ts";
import { partyMembers, worldFigures } from "../../queries/party.ts";
import { deriveFigure } from "../../rules/figure/derive.ts";
import { refuse } from "../../rules/refusal.ts";
import type { Keys } from "../dom.ts";
import { give, submitOne } from "../inventory/commands.ts";
import { ask } from "../dialogs.ts";
import { readDrag } from "../inventory/drag.ts";
import { draggedItem, dropItem } from "../inventory/drop.ts";
import { openMenu } from "../menu.ts";
import { loadMeterView } from "../gauges/load-meter.ts";
import { describeSideEffects } from "../gauges/labels.ts";

export function memberCardAt(target: EventTarget | null): HTMLElement | null {
  return (target as HTMLElement).closest?.<HTMLElement>("[data-member]") ?? null;
}

export function memberAt(target: EventTarget | null): Actor.Implementation | null {
  return findActor(memberCardAt(target)?.dataset.member ?? "");
}

export function memberItemAt(target: EventTarget | null): Item.Implementation | undefined {
  const id = (target as HTMLElement).closest?.<HTMLElement>("[data-item-id]")?.dataset.itemId;
  return memberAt(target)?.items.get(id ?? "");
}

/** What a member would carry after a change, or why it would be refused. */
export function describeOutcome(member: Actor.Implementation, planned: PlannedChange): string {
  if (!planned.ok) return describeRefusal(planned);
  const ruleset = activeRuleset();
  const { load } = deriveFigure(planned.plan.drafts.get(member.uuid)?.toFigure() ?? member.figure, ruleset);
  const result = t("Party.wouldCarry", { amount: loadMeterView(load, ruleset.load).mass, state: load.state });
  return [result, ...describeSideEffects(planned)].join(" ");
}

/** Lets a keyboard user do what a drag between members does. */
export function openGiveMenu(anchor: HTMLElement): void {
  const [giver, item] = [memberAt(anchor), memberItemAt(anchor)];
  if (!giver || !item?.id) return;
  const itemIds = [item.id];
  const entries = partyMembers()
    .filter((member) => member !== giver)
    .map((member) => {
      const operation = moving(giver, itemIds, member);
      const planned = previewInventory([operation]);
      const note = describeOutcome(member, planned);
      return {
        icon: "fa-solid fa-user",
        label: member.name,
        note,
        unavailable: !planned.ok,
        run: (keys: Keys) => submitOne(operation, keys),
      };
    });
  const other = {
    icon: "fa-solid fa-ellipsis",
    label: t("Party.givePart"),
    group: "other",
    run: (keys: Keys) => give(giver, itemIds, keys),
  };
  openMenu(anchor, t("Party.give", { name: item.name }), [...entries, other]);
}

export async function chooseMembers(): Promise<void> {
  const members = partyMembers();
  const options = worldFigures().map((actor) => ({
    value: actor.uuid,
    label: actor.name,
    checked: members.includes(actor),
  }));
  const choice = { label: t("Party.whoBelongs"), many: true, options };
  const answer = await ask({ title: t("Party.members"), choice, buttons: { ok: t("Party.save") } });
  if (answer) report(await setPartyMembers(answer.chosen.flatMap((uuid) => findActor(uuid) ?? [])));
}

export async function receiveDrop(event: DragEvent): Promise<void> {
  const [member, data] = [memberAt(event.target), readDrag(event)];
  const newcomer = data.type === "Actor" ? findActor(data.uuid ?? "") : null;
  if (newcomer?.isFigure()) return void report(await setPartyMembers([...partyMembers(), newcomer]));
  const item = await draggedItem(data);
  if (!item) report(refuse("notForParty"));
  else if (member) await dropItem(member, item, data, {}, event);
}
