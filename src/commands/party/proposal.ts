import { findActor, isListOfObjects, viewedSceneId } from "../../queries/actors.ts";
import type { Figure } from "../../rules/figure/figure.ts";
import { field } from "../../rules/figure/item.ts";
import type { MoveOperation } from "../../rules/inventory/operations.ts";
import { refuse } from "../../rules/refusal.ts";
import { defineRequest } from "../../writer/requests.ts";
import {
  announce,
  askFor,
  type Changed,
  type ChangeOptions,
  planAct,
  type PlannedAct,
} from "../inventory/change.ts";
import { actorsIn, type Change } from "../inventory/plan.ts";

/** Moves that were worked out from the items as they were at one moment. */
export interface Proposal {
  operations: MoveOperation[];
  /** The stacks as they were when the moves were worked out. Without it, a plan applied twice would take from a split stack twice. */
  basis: string;
}

const BASIS = ["quantity", "place", "containerId", "keep"] as const;

type Lookup = (key: string) => Figure | undefined;

const present: Lookup = (key) => findActor(key)?.figure;

function basisOf(operations: readonly MoveOperation[], figureOf: Lookup): string {
  const holders = [...new Set(operations.map(({ holder }) => holder))];
  const stacks = holders.map((key) => {
    const items = new Map(figureOf(key)?.items?.map((item) => [item._id, item]));
    const moved = operations.flatMap(({ holder, itemIds }) =>
      holder === key ? itemIds.map((id) => items.get(id)) : [],
    );
    return moved.map((item) => item && BASIS.map((name) => field(item, name)));
  });
  return JSON.stringify(stacks);
}

/** `figureOf` gives the holders as they were planned from, if that was a while ago. */
export function propose(operations: MoveOperation[], figureOf: Lookup = present): Proposal {
  return { operations, basis: basisOf(operations, figureOf) };
}

const request = defineRequest("applyProposal", {
  actors: actorsIn,
  plan: async (change: Change & Proposal, user): Promise<PlannedAct> =>
    basisOf(change.operations, present) === change.basis
      ? planAct(change, user, { tell: true })
      : refuse("planOutdated"),
});

/** Carries a proposal out as one inventory change, which one undo takes back. */
export async function applyProposal(
  proposal: Proposal,
  { waive, quiet, isGesture }: ChangeOptions = {},
): Promise<Changed> {
  if (!isListOfObjects(proposal?.operations)) return announce(refuse("notAProposal"), quiet);
  const { operations, basis } = proposal;
  if (operations.length === 0) return { ok: true, itemIds: [], notices: [] };
  const change = { operations, sceneId: viewedSceneId(), waive };
  const send = (asked: Change, id?: string): Promise<Changed> => request({ ...asked, operations, basis }, id);
  return announce(await askFor(change, send, isGesture), quiet);
}
