import { activeRuleset } from "../../data/ruleset-setting.ts";
import { ownFigure } from "../../queries/party.ts";
import { type Drop, dropping, type LightenTarget, planLighten } from "../../rules/party/lighten.ts";
import type { Outcome } from "../../rules/refusal.ts";
import { announce, type Changed, type ChangeOptions } from "../inventory/change.ts";
import { applyProposal, type Proposal, propose } from "./proposal.ts";

export function proposeLightening(
  actor: Actor.Implementation,
  target: LightenTarget,
): Outcome<Proposal & { drops: Drop[]; unproved?: true }> {
  const own = ownFigure(actor);
  const planned = own.ok ? planLighten(actor.figure, target, activeRuleset()) : own;
  return planned.ok ? { ...planned, ...propose(dropping(actor.uuid, planned.drops)) } : planned;
}

/** Puts down the cheapest things that bring a figure to a load state or an MA. */
export async function lighten(
  actor: Actor.Implementation,
  target: LightenTarget = "unencumbered",
  options: ChangeOptions = {},
): Promise<Changed> {
  const proposal = proposeLightening(actor, target);
  return proposal.ok ? applyProposal(proposal, options) : announce(proposal, options.quiet);
}
