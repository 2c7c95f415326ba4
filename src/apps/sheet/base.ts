import { templatePath } from "../../id.ts";
import { isTemplate } from "../../queries/template-actors.ts";
import { patchAroundEditor, unsavedEditors } from "../editor.ts";
import { inView } from "../pages.ts";
import { noteDrawn } from "../redraw.ts";
import { RowsInView } from "../rows/rows-in-view.ts";
import { rowSourceIn } from "../rows/source.ts";
import type { Part } from "../sheet-feature.ts";
import { holdFocus, withoutChanges } from "../typing.ts";
import { windowPart } from "../windows.ts";
import { Edits, OWN_CONTROLS } from "./edits.ts";
import type { FoundrySheet, TemplatePart } from "./foundry-sheet.ts";

export declare class PackSheet<Document, State> extends FoundrySheet<Document> {
  /** The sheet's parts, in order, and what their views are drawn from. A subclass gives both. */
  static get SECTIONS(): Record<string, Part<never>>;
  protected get viewState(): State;
  protected readonly sections: Record<string, Part<State>>;
  get partIds(): string[];
}

/** The same parts, left empty wherever `isWithheld` says so. */
export function unless<State>(
  isWithheld: (state: State) => boolean,
  parts: Record<string, Part<State>>,
): Record<string, Part<State>> {
  const guarded = Object.entries(parts).map(([id, part]): [string, Part<State>] => [
    id,
    { ...part, view: (state) => (isWithheld(state) ? null : part.view(state)) },
  ]);
  return Object.fromEntries(guarded);
}

/** What the actor and item sheets have in common, over Foundry's `ActorSheetV2` or `ItemSheetV2`. */
export function packSheet(base: unknown): typeof PackSheet {
  // Over a document sheet, the published type of the mixin is too deep for the compiler.
  const mixin = foundry.applications.api.HandlebarsApplicationMixin as unknown as (base: unknown) => unknown;
  class Sheet extends (mixin(base) as typeof PackSheet)<Actor.Implementation | Item.Implementation, unknown> {
    static override DEFAULT_OPTIONS: object = {
      classes: ["pack-and-pace", "pp-sheet"],
      window: { resizable: true },
      form: { submitOnChange: true },
    };

    /** Every part goes through one template, which gives it a single root and makes it a tab where it is one. */
    static override get PARTS(): Record<string, TemplatePart> {
      const parts = Object.entries(this.SECTIONS).map(([id, { template, partials = [], tab }]) => {
        // Keeping a scroll position forces a layout, so it is asked for only where a part can scroll.
        const scrollable = tab || id === "list" ? [""] : [];
        return [id, windowPart("sheet/part", { partials: [template, ...partials], scrollable })] as const;
      });
      return Object.fromEntries(parts);
    }

    protected override readonly sections = (this.constructor as typeof Sheet).SECTIONS as Record<
      string,
      Part<unknown>
    >;
    readonly #edits: Edits = new Edits(this);
    readonly #rows: RowsInView = new RowsInView();

    override get isEditable(): boolean {
      const actor = "actor" in this.document ? this.document.actor : this.document;
      return super.isEditable && (game.user.isGM || !actor || !isTemplate(actor));
    }

    override get partIds(): string[] {
      return Object.keys(this.sections);
    }

    override render(options?: boolean | object, more?: object): Promise<this> {
      const { parts, force }: { parts?: string[]; force?: boolean } =
        typeof options === "object" ? options : {};
      const isUnseen = this.rendered && !force && parts?.every((id) => this.#isInOtherTab(id));
      return isUnseen ? Promise.resolve(this) : super.render(inView(this, options, more));
    }

    #isInOtherTab(partId: string): boolean {
      return ![undefined, this.tabGroups.primary].includes(this.sections[partId]?.tab);
    }

    protected override async _preparePartContext(
      partId: string,
      context: object,
      options: object,
    ): Promise<object> {
      const part = this.sections[partId];
      const inherited = await super._preparePartContext(partId, context, options);
      noteDrawn(this, partId);
      const view = await part?.view(this.viewState);
      if (partId === "list")
        this.#rows.prepare(rowSourceIn(view), { rootId: this.id, disabled: !this.isEditable });
      return {
        ...inherited,
        rootId: this.id,
        view,
        part: {
          id: partId,
          template: part && templatePath(part.template),
          tab: part?.tab,
          active: part?.tab === this.tabGroups.primary,
        },
      };
    }

    /** A tab out of view is drawn when it is next shown. */
    protected override _configureRenderOptions(options: { isFirstRender?: boolean; parts?: string[] }): void {
      super._configureRenderOptions(options);
      if (options.isFirstRender || this.document.limited) return;
      options.parts = options.parts?.filter((id) => !this.#isInOtherTab(id));
    }

    override changeTab(tab: string, group: string, options?: object): void {
      super.changeTab(tab, group, options);
      void this.render();
    }

    /** A part that comes out as it was is left alone, which spares the browser laying it out and painting it. */
    protected override _replaceHTML(
      result: Record<string, HTMLElement>,
      content: HTMLElement,
      options: object,
    ): void {
      const restoreFocus = holdFocus(content);
      const replace = (): void => {
        const changed = Object.entries(result).filter(([id, next]) => {
          const prior = content.querySelector<HTMLElement>(`[data-part="${id}"]`);
          return (
            !prior ||
            !((this.sections[id]?.patch ?? patchAroundEditor)(prior, next) || prior.isEqualNode(next))
          );
        });
        const parts = changed.map(([id]) => id);
        super._replaceHTML(Object.fromEntries(changed), content, { ...options, parts });
      };
      withoutChanges(content, () => this.#rows.replace(content, result, replace));
      restoreFocus();
    }

    protected override _onClose(options: object): void {
      super._onClose(options);
      this.#rows.clear();
    }

    protected override async _onFirstRender(context: object, options: object): Promise<void> {
      await super._onFirstRender(context, options);
      this.element.addEventListener("keydown", (event) => {
        const control = event.target as HTMLElement;
        if (!control.matches("[tabindex][data-action]:not(button)") || !["Enter", " "].includes(event.key))
          return;
        event.preventDefault();
        event.stopPropagation();
        control.click();
      });
      // An editor has missed whatever others wrote while it was open.
      const catchUp = ({ target }: Event): void => {
        if ((target as HTMLElement).matches("prose-mirror")) void this.#edits.saved.then(() => this.render());
      };
      this.element.addEventListener("close", catchUp, true);
      // Select the field's text, or clicking it and typing `+3` would give `6+3`.
      this.element.addEventListener("focusin", ({ target }) => {
        if ((target as HTMLElement).matches("[data-relative]")) (target as HTMLInputElement).select();
      });
    }

    protected override async _onRender(context: object, options: object): Promise<void> {
      await super._onRender(context, options);
      this.#edits.mark();
      if (this.isEditable) return;
      // Foundry disables every control for a viewer, even those that change only the view.
      for (const control of this.element.querySelectorAll<HTMLInputElement>("[data-view]"))
        control.disabled = false;
    }

    protected override async _preClose(options: object): Promise<void> {
      await super._preClose(options);
      // A sheet also closes because its document has been deleted.
      if (this.isEditable && this.element && fromUuidSync(this.document.uuid, { strict: false }))
        for (const editor of unsavedEditors(this.element)) void this.#edits.save(editor);
      this.#edits.forget();
    }

    protected override _onChangeForm(formConfig: object, event: Event): void {
      const control = event.target as HTMLInputElement;
      if (control.matches(OWN_CONTROLS)) void (this.isEditable && this.#edits.save(control));
      else if (control.matches("[name], secret-block")) super._onChangeForm(formConfig, event);
    }

    protected override _processFormData(
      _event: Event | null,
      form: HTMLFormElement,
      formData: { object: Record<string, unknown> },
    ): object {
      const own = new Set(
        Array.from(form.querySelectorAll(OWN_CONTROLS), (each) => each.getAttribute("name")),
      );
      const others = Object.entries(formData.object).filter(([name]) => !own.has(name));
      return foundry.utils.expandObject(Object.fromEntries(others));
    }
  }
  // A class that is made in a function cannot keep the type parameters that its subclasses fill in.
  return Sheet as unknown as typeof PackSheet;
}
