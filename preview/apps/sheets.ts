import { configOf, game, ui } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { expandObject, hasProperty } from "../core/utils.ts";
import type { Actor } from "../documents/actor.ts";
import type { Document } from "../documents/document.ts";
import type { Data } from "../store/protocol.ts";
import { type ApplicationOptions, ApplicationV2, type RenderOptions } from "./application.ts";
import { DialogV2 } from "./dialog.ts";
import { type FormDataExtended, takeDrops } from "./dom.ts";
import { TextEditor } from "./enrich.ts";
import { attributes } from "./inputs.ts";

export class DocumentSheetV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = {
    id: "{id}",
    tag: "form",
    classes: ["sheet"],
    actions: {
      // Foundry opens its file picker here.
      async editImage(this: DocumentSheetV2, _event: Event, target: HTMLElement): Promise<void> {
        if (!(target instanceof HTMLImageElement))
          throw new Error("The editImage action is available only for IMG elements.");
        const field = attributes({ name: target.dataset.edit, value: target.getAttribute("src") });
        const changes = await DialogV2.input({
          window: { title: "Image" },
          content: `<label>Path <input type="text"${field}></label>`,
        });
        if (changes) await this.document.update(changes);
      },
    },
    form: {
      async handler(
        this: DocumentSheetV2,
        event: Event,
        form: HTMLFormElement,
        data: FormDataExtended,
      ): Promise<void> {
        if (!this.isEditable) return;
        const changes = this._processFormData(event, form, data);
        this.document.validate({ changes });
        await this._processSubmitData(event, form, changes);
      },
    },
  };

  override _initializeApplicationOptions(given: Data): ApplicationOptions {
    const uniqueId = `${this.constructor.name}-${(given.document as Document).uuid.replaceAll(".", "-")}`;
    return { ...super._initializeApplicationOptions(given), uniqueId };
  }

  get document(): Document {
    return this.options.document as Document;
  }
  override get title(): string {
    const { documentName, name, _source } = this.document;
    const key = `TYPES.${documentName}.${_source.type as string}`;
    return game.i18n.has(key) ? `${game.i18n.localize(key)}: ${name}` : name;
  }
  get isVisible(): boolean {
    return this.document.testUserPermission(game.user, "LIMITED");
  }
  get isEditable(): boolean {
    return !this.document.pack && this.document.isOwner;
  }

  /** No source says that Foundry asks a subclass's `isVisible` here. */
  override _canRender(): boolean {
    const isAllowed = Reflect.get(DocumentSheetV2.prototype, "isVisible", this);
    if (!isAllowed)
      ui.notifications.warn(`You do not have permission to view this ${this.document.documentName}.`);
    return isAllowed;
  }
  override _configureRenderOptions(options: RenderOptions): void {
    super._configureRenderOptions(options);
    if (hasProperty(options, "renderData.name")) options.window = { title: this.title };
  }
  override async _prepareContext(options: RenderOptions): Promise<Data> {
    const { document, isEditable: editable, id: rootId } = this;
    const inherited = await super._prepareContext(options);
    return {
      ...inherited,
      document,
      source: document._source,
      fields: document.schema.fields,
      editable,
      user: game.user,
      rootId,
    };
  }
  override async _onFirstRender(_context: Data, _options: RenderOptions): Promise<void> {
    this.document.apps[this.id] = this;
  }
  override async _onRender(_context: Data, _options: RenderOptions): Promise<void> {
    if (this.isEditable) return;
    const controls = "input, select, textarea, button, fieldset, prose-mirror";
    for (const control of this.window.content?.querySelectorAll(controls) ?? [])
      control.toggleAttribute("disabled", true);
  }
  override _onClose(_options: Data): void {
    delete this.document.apps[this.id];
  }

  _processFormData(_event: Event, _form: HTMLFormElement, data: FormDataExtended): Data {
    return expandObject(data.object);
  }
  async _processSubmitData(_event: Event, _form: HTMLFormElement, changes: Data): Promise<void> {
    await this.document.update(changes);
  }
}

/** What actor sheets share with item sheets. Foundry has no class of this name. */
class DroppableSheet extends DocumentSheetV2 {
  override async _onRender(context: Data, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    const { element, isEditable } = this;
    for (const row of element.querySelectorAll<HTMLElement>(".draggable")) {
      row.draggable = isEditable;
      row.ondragstart = isEditable ? (event) => this._onDragStart(event) : null;
    }
    takeDrops(element, this._canDragDrop() ? (event) => this._onDrop(event) : null);
  }
  _canDragDrop(): boolean {
    return this.isEditable;
  }
  _onDragStart(event: DragEvent): void {
    const { itemId, effectId = "" } = (event.currentTarget as HTMLElement).dataset;
    const dragged = this.document.getEmbeddedDocument(itemId ? "Item" : "ActiveEffect", itemId ?? effectId);
    if (dragged) event.dataTransfer?.setData("text/plain", JSON.stringify(dragged.toDragData()));
    if (event.dataTransfer?.items.length) event.stopPropagation();
  }
  async _onDrop(event: DragEvent): Promise<unknown> {
    const data = TextEditor.getDragEventData(event);
    if (!Hooks.call(`drop${this.document.documentName}SheetData`, this.document, this, data)) return null;
    if (!game.collections.has(data.type as string) && data.type !== "ActiveEffect") return null;
    return this._onDropDocument(event, await configOf(data.type as string).documentClass.fromDropData(data));
  }
  async _onDropDocument(_event: DragEvent, dropped: Document): Promise<unknown> {
    if (dropped.documentName !== "ActiveEffect" || !this.document.isOwner || dropped.parent === this.document)
      return null;
    return (await this.document.createEmbeddedDocuments("ActiveEffect", [dropped.toObject()]))[0] ?? null;
  }
}

export class ActorSheetV2 extends DroppableSheet {
  static override DEFAULT_OPTIONS: Data = { position: { width: 600 } };

  get actor(): Actor {
    return this.document as Actor;
  }

  override async _onDropDocument(event: DragEvent, dropped: Document): Promise<unknown> {
    if (dropped.documentName === "Item") return this._onDropItem(event, dropped);
    if (dropped.documentName === "Actor") return this._onDropActor(event, dropped);
    return dropped.documentName === "Folder"
      ? this._onDropFolder(event, dropped)
      : super._onDropDocument(event, dropped);
  }
  /** Foundry also sorts an item that is dropped on its own actor. */
  async _onDropItem(_event: DragEvent, item: Document): Promise<unknown> {
    if (!this.actor.isOwner || item.parent === this.actor) return null;
    const keepId = !this.actor.items.has(item.id);
    return (await this.actor.createEmbeddedDocuments("Item", [item.toObject()], { keepId }))[0] ?? null;
  }
  async _onDropActor(_event: DragEvent, _actor: Document): Promise<unknown> {
    return null;
  }
  async _onDropFolder(_event: DragEvent, _folder: Document): Promise<unknown> {
    return null;
  }
}

/** Item sheets have drag and drop for effects alone. */
export class ItemSheetV2 extends DroppableSheet {
  static override DEFAULT_OPTIONS: Data = { position: { width: 480 } };
}
