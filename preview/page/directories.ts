import type { RenderOptions } from "../apps/application.ts";
import { DialogV2 } from "../apps/dialog.ts";
import { closest, takeDrops } from "../apps/dom.ts";
import { selectOptions } from "../apps/inputs.ts";
import { TextEditor } from "../apps/enrich.ts";
import { configOf, game, ui } from "../core/globals.ts";
import { escapeHTML } from "../core/utils.ts";
import type { Pack } from "../documents/compendium.ts";
import type { Document } from "../documents/document.ts";
import type { Macro } from "../documents/minor.ts";
import { fromUuid } from "../documents/uuid.ts";
import type { Data, Source } from "../store/protocol.ts";
import { importDocument } from "./example.ts";
import { configureOwnership } from "./ownership.ts";
import { Panel, partsFrom } from "./panel.ts";

const byName = (a: Data, b: Data): number => String(a.name).localeCompare(String(b.name));

/** An action on the document of the row that was clicked. */
const onEntry =
  (act: (entry: Document) => unknown) =>
  async (event: Event): Promise<void> => {
    const entry = await fromUuid(closest(event, "[data-uuid]")?.dataset.uuid);
    if (entry) await act(entry);
  };

class Directory extends Panel {
  static PARTS = partsFrom("directory");
  static override DEFAULT_OPTIONS: Data = {
    classes: ["directory", "sidebar-tab"],
    actions: {
      activateEntry: onEntry((entry) =>
        entry.documentName === "Macro" ? (entry as Macro).execute() : entry.sheet?.render({ force: true }),
      ),
      importEntry: onEntry(async (entry) => {
        await importDocument(entry);
        ui.notifications.info(`${escapeHTML(entry.name)} is now in the world.`);
      }),
      configureOwnership: onEntry(configureOwnership),
      duplicateEntry: onEntry((entry) =>
        entry.clone({ name: `${entry.name} (Copy)` }, { save: true, addSource: true }),
      ),
      deleteEntry: onEntry(async (entry) => {
        const content = `<p>Delete ${escapeHTML(entry.name)}?</p>`;
        if (await DialogV2.confirm({ window: { title: "Delete" }, content })) await entry.delete();
      }),
    },
  };

  override async _onFirstRender(_context: Data, _options: RenderOptions): Promise<void> {
    this.element.addEventListener("dragstart", (event) => {
      const { type, uuid, collection } = closest(event, "[data-type]")?.dataset ?? {};
      event.dataTransfer?.setData("text/plain", JSON.stringify({ type, uuid, collection }));
    });
    this.element.addEventListener("input", (event) =>
      this.#search((event.target as HTMLInputElement).value.toLowerCase()),
    );
  }

  #search(text: string): void {
    for (const row of this.element.querySelectorAll<HTMLElement>("li")) {
      row.hidden = !row.textContent.toLowerCase().includes(text);
    }
    for (const folder of this.element.querySelectorAll("details")) {
      folder.hidden = !folder.querySelector("li:not([hidden])");
      folder.open = text !== "";
    }
  }
}

export class WorldDirectory extends Directory {
  static override DEFAULT_OPTIONS: Data = {
    actions: {
      async createEntry(this: WorldDirectory): Promise<void> {
        const { documentClass, typeLabels } = configOf(this.documentName);
        const types = `<label>Type <select name="type">${selectOptions(typeLabels, { localize: true })}</select></label>`;
        const content = `<label>Name <input type="text" name="name" autofocus></label>
          ${Object.keys(typeLabels).length > 0 ? types : ""}`;
        const data = await DialogV2.input({ window: { title: `Create ${this.documentName}` }, content });
        if (!data) return;
        const name = data.name || game.i18n.localize(typeLabels[data.type as string] ?? this.documentName);
        await documentClass.create({ ...data, name }, { renderSheet: true });
      },
    },
  };

  get documentName(): string {
    return this.options.documentName as string;
  }

  override async _onFirstRender(context: Data, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    takeDrops(this.element, (event) => {
      const data = TextEditor.getDragEventData(event);
      if (game.user.isGM && data.type === this.documentName)
        void game.collections.get(this.documentName)?.takeDrop(data);
    });
  }

  override _concerns({ parent }: Data): boolean {
    return !parent;
  }

  override async _prepareContext(): Promise<Data> {
    const visible = game.collections.get(this.documentName)?.filter((entry) => entry.visible) ?? [];
    const entries = visible.map(({ uuid, _source }) => ({ ..._source, uuid })).sort(byName);
    return { type: this.documentName, entries, mayEdit: game.user.isGM };
  }
}

// Classes of their own, since hooks such as `renderActorDirectory` are named after them.
export class ActorDirectory extends WorldDirectory {}
export class ItemDirectory extends WorldDirectory {}

function contentsOf(pack: Pack, folderId: string | null): Data {
  const isInside = (entry: Source): boolean => (entry.folder ?? null) === folderId;
  return {
    type: pack.documentName,
    mayImport: game.user.isGM,
    folders: pack.folders
      .filter(({ _source }) => isInside(_source))
      .map(({ id, name, uuid }) => ({ name, uuid, ...contentsOf(pack, id) }))
      .sort(byName),
    entries: pack.index.filter(isInside).sort(byName),
  };
}

export class CompendiumDirectory extends Directory {
  static override DEFAULT_OPTIONS: Data = { id: "compendium" };

  override async _prepareContext(): Promise<Data> {
    const packs = game.packs.filter(({ visible }) => visible);
    return {
      folders: packs.map((pack, at) => ({
        name: pack.title,
        collection: pack.collection,
        open: at === 0,
        ...contentsOf(pack, null),
      })),
    };
  }
}
