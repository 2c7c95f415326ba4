import { changesTo } from "../../hooks.ts";
import { t } from "../../i18n.ts";
import { textKey } from "../../id.ts";
import { findActor, nameFor, viewedSceneId } from "../../queries/actors.ts";
import { carriedBy, fallenBeside } from "../../queries/inventory/fallen.ts";
import { visibleFigure } from "../../queries/inventory/secrets.ts";
import { WRITTEN } from "../../queries/seen.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import { unlock } from "../inventory/commands.ts";
import { type ListedEntry, lister, newListState, rowView } from "../inventory/list.ts";
import { lockButtons } from "../inventory/terms.ts";
import { LiveWindow } from "../live-window.ts";
import { askAtLock } from "../retrieval/prompts.ts";
import type { RowSource } from "../rows/source.ts";
import { once, showWindow, windowPart } from "../windows.ts";

export const SEARCH_ICON = "fa-solid fa-magnifying-glass";

interface Find extends ListedEntry {
  fallen: Actor.Implementation;
}

function bodyView(fallen: Actor.Implementation): { uuid: string; name: string; rows: Find[] } {
  const inventory = new Inventory(visibleFigure(fallen));
  const listed = lister(inventory, newListState())(carriedBy(fallen, inventory));
  // The tokens of one actor have items with the same ids.
  const rows = listed.map((row) => ({ ...row, id: `${fallen.token?.id ?? fallen.id}-${row.id}`, fallen }));
  return { uuid: fallen.uuid, name: nameFor(game.user, fallen), rows };
}

function itemAt({ dataset }: HTMLElement): Item.Implementation | undefined {
  return findActor(dataset.fallen ?? "")?.items.get(dataset.itemId ?? "");
}

/** What the defeated figures beside a searcher carry. A player has no right to their sheets, and gets none here. */
class SearchWindow extends LiveWindow {
  static override DEFAULT_OPTIONS: object = {
    position: { width: 480, height: 480 },
    window: { icon: SEARCH_ICON, title: textKey("Loot.search") },
    actions: {
      take: once((window: SearchWindow, target, { altKey }) => window.#take(target, altKey)),
      unlock: once((_window, target, keys) => {
        const box = itemAt(target);
        return box && unlock(box, keys);
      }),
      pickLock: once(({ searcherUuid }: SearchWindow, target, keys) => {
        const [box, searcher] = [itemAt(target), findActor(searcherUuid)];
        return box && searcher && askAtLock(box, searcher, keys);
      }),
    },
  };

  static override PARTS = {
    body: windowPart("loot/search", { partials: ["loot/find"], scrollable: [""] }),
  };

  protected override readonly staleAfter: readonly string[] = changesTo("Token");
  searcherUuid: string = "";

  protected override view(): object {
    const searcher = findActor(this.searcherUuid);
    const bodies = searcher ? fallenBeside(searcher, viewedSceneId()).map(bodyView) : [];
    const rowSource: RowSource<Find> = {
      template: "loot/find",
      lists: bodies.map(({ rows }) => rows),
      viewOf: (row) => ({
        ...rowView(row, newListState(), lockButtons(row.fallen, row.entry, WRITTEN)),
        key: row.id,
        uuid: row.fallen.uuid,
      }),
    };
    return {
      bodies,
      rowSource,
      nobody: t("Loot.nobody", { name: searcher ? nameFor(game.user, searcher) : "" }),
    };
  }

  async #take({ dataset }: HTMLElement, waive: boolean): Promise<void> {
    const [searcher, fallen] = [findActor(this.searcherUuid), findActor(dataset.fallen ?? "")];
    if (!searcher || !fallen) return;
    const itemIds = dataset.itemId ? [dataset.itemId] : carriedBy(fallen).map(({ id }) => id);
    await fallen.giveItems(itemIds, searcher, { waive });
  }
}

export function openSearch(searcher: Actor.Implementation): Promise<void> {
  return showWindow(SearchWindow, "pp-search", (window) => (window.searcherUuid = searcher?.uuid));
}
