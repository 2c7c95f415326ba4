import { findActor } from "../../documents/find.ts";
import { previewInventory } from "../../documents/inventory/change.ts";
import { applyProposal, type Proposal } from "../../documents/party/proposal.ts";
import { LiveWindow } from "./live-window.ts";
import { describeCost } from "./words.ts";

/** A window that shows a plan, applies exactly what it shows, and can take that back. */
export abstract class ProposalWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: object = {
    actions: {
      apply(this: ProposalWindow): Promise<void> {
        return this.#alone(async () => {
          const proposal = this.#proposal;
          if (proposal && (await applyProposal(proposal)).ok)
            this.#changed = proposal.operations[0]?.holder ?? null;
        });
      },
      undo(this: ProposalWindow, { detail }: PointerEvent): Promise<void> {
        return this.#alone(async () => {
          // The second click of a double click on Apply must not undo it.
          if (detail <= 1 && (await findActor(this.#changed ?? "")?.undoInventory())?.ok)
            this.#changed = null;
        });
      },
    },
  };

  #proposal: Proposal | null = null;
  /** An actor that the last applied plan changed. */
  #changed: string | null = null;
  #busy: boolean = false;

  /** Makes a plan the one that Apply carries out. Returns the view for `templates/party/apply.hbs`. */
  protected offer(proposal: Proposal | null): object {
    const planned = proposal?.operations.length ? previewInventory(proposal.operations) : null;
    this.#proposal = planned?.ok ? proposal : null;
    return {
      canApply: !!this.#proposal,
      canUndo: !!this.#changed,
      cost: describeCost(planned),
      isRefused: planned?.ok === false,
    };
  }

  protected override refresh(): void {
    if (!this.#busy) super.refresh();
  }

  async #alone(work: () => Promise<void>): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    try {
      await work();
      if (this.rendered) await this.render({ parts: ["body"] });
    } finally {
      this.#busy = false;
      this.refresh();
    }
  }
}
