import { findActor, isListOfObjects, viewedSceneId } from "../../queries/actors.ts";
import { storedBearers } from "../../queries/burdens.ts";
import { isConscious } from "../../queries/defeat.ts";
import type { Figure } from "../../rules/figure/figure.ts";
import { field } from "../../rules/figure/item.ts";
import type { MoveOperation } from "../../rules/inventory/operations.ts";
import type { Carriage } from "../../rules/party/share.ts";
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
import { hasSoundLifts, planWithLifts } from "./lifts.ts";

/** Moves that were worked out from the items as they were at one moment. */
export interface Proposal {
  operations: MoveOperation[];
  /** The bodies and carts that get other bearers in the same act. */
  lifts?: Carriage[];
  /** The UUIDs of the fallen who are left behind, and so leave the party. Only the GM can have that done. */
  leaving?: string[];
  /** The stacks as they were when the moves were worked out. Without it, a plan applied twice would take from a split stack twice. */
  basis: string;
}

const BASIS = ["quantity", "place", "containerId", "keep"] as const;

type Lookup = (key: string) => Figure | undefined;

const present: Lookup = (key) => findActor(key)?.figure;

function basisOf(operations: readonly MoveOperation[], figureOf: Lookup, lifts: readonly Carriage[]): string {
  const holders = [...new Set(operations.map(({ holder }) => holder))];
  const stacks = holders.map((key) => {
    const items = new Map(figureOf(key)?.items?.map((item) => [item._id, item]));
    const moved = operations.flatMap(({ holder, itemIds }) =>
      holder === key ? itemIds.map((id) => items.get(id)) : [],
    );
    return moved.map((item) => item && BASIS.map((name) => field(item, name)));
  });
  const bonds = lifts
    .flatMap(({ burden }) => findActor(burden) ?? [])
    .map((burden) => [storedBearers(burden), isConscious(burden)]);
  return JSON.stringify([...stacks, ...bonds]);
}

/** `figureOf` gives the holders as they were planned from, if that was a while ago. */
export function propose(
  operations: MoveOperation[],
  figureOf: Lookup = present,
  lifts: Carriage[] = [],
): Proposal {
  return { operations, basis: basisOf(operations, figureOf, lifts) };
}

export function doesAnything({ operations, lifts = [], leaving = [] }: Proposal): boolean {
  return operations.length + lifts.length + leaving.length > 0;
}

const request = defineRequest("applyProposal", {
  actors: (change: Change & Proposal) => [
    ...actorsIn(change),
    ...(change.lifts ?? []).map(({ burden }) => burden),
  ],
  async plan(change: Change & Proposal, user): Promise<PlannedAct> {
    const { operations, lifts = [], leaving = [], basis } = change;
    if (basisOf(operations, present, lifts) !== basis) return refuse("planOutdated");
    return lifts.length + leaving.length > 0
      ? planWithLifts(change, lifts, leaving, user)
      : planAct(change, user, { tell: true });
  },
});

/** Carries a proposal out as one act, which one undo takes back. */
export async function applyProposal(proposal: Proposal, options: ChangeOptions = {}): Promise<Changed> {
  const { waive, quiet, isGesture } = options;
  if (!isListOfObjects(proposal?.operations) || !hasSoundLifts(proposal))
    return announce(refuse("notAProposal"), quiet);
  const { operations, lifts = [], leaving = [], basis } = proposal;
  if (!doesAnything(proposal)) return { ok: true, itemIds: [], notices: [] };
  const change = { operations, sceneId: viewedSceneId(), waive };
  const send = (asked: Change, id?: string): Promise<Changed> =>
    request({ ...asked, operations, lifts, leaving, basis }, id);
  return announce(await askFor(change, send, isGesture), quiet);
}
