import { dataOf } from "../../data/adapter.ts";
import type { Plan } from "../../rules/inventory/operations.ts";
import { type Creation, stageWrites } from "../../rules/inventory/writes.ts";
import { creating, type Write } from "../../writer/write.ts";

export function creationData({ _id, sort, template, system }: Creation): Item.CreateData {
  const { signature: _signature, ...data } = dataOf(template);
  // A plan counts a skill as it does a stack, but a skill has no such fields to store.
  const fields = { ...data.system, ...(data.type !== "skill" && system) };
  return { ...data, _id, sort, folder: null, system: fields } as Item.CreateData;
}

/** The part of an act that carries a plan out on its holders. */
export function itemWrites(plan: Pick<Plan, "drafts">): Write[] {
  return stageWrites(plan).flatMap(({ key: parent, creates, updates, deletes }): Write[] => [
    ...creates.map((creation) => creating("Item", parent, creationData(creation))),
    ...updates.map((update): Write => ({
      action: "update",
      documentName: "Item",
      parent,
      data: { ...update },
    })),
    ...deletes.map((_id): Write => ({ action: "delete", documentName: "Item", parent, data: { _id } })),
  ]);
}
