import type { RenderOptions } from "../../apps/application.ts";
import { HandlebarsApplicationMixin, type Part } from "../../apps/handlebars.ts";
import { DocumentSheetV2 } from "../../apps/sheets.ts";
import { registerTemplate } from "../../apps/templates.ts";
import type { Data } from "../../store/protocol.ts";

const GRID_NAMES = [
  "Gridless",
  "Square",
  "Hex rows, odd",
  "Hex rows, even",
  "Hex columns, odd",
  "Hex columns, even",
];

const group = (label: string, name: string, control: string): string => `<div class="form-group">
  <label for="{{rootId}}-${name}">${label}</label>
  <div class="form-fields">${control.replace(/^<\w+/, `$& id="{{rootId}}-${name}" name="${name}"`)}</div></div>`;
const input = (label: string, name: string, type: string): string =>
  group(label, name, `<input type="${type}" step="any" value="{{source.${name}}}">`);
const tab = (id: string, ...groups: string[]): string =>
  `<div class="tab {{tabs.${id}.cssClass}}" data-group="sheet" data-tab="${id}">${groups.join("")}</div>`;

const TEMPLATES = {
  basics: tab(
    "basics",
    input("Name", "name", "text"),
    input("Width", "width", "number"),
    input("Height", "height", "number"),
  ),
  grid: tab(
    "grid",
    group(
      "Grid type",
      "grid.type",
      `<select data-dtype="Number">{{selectOptions gridTypes selected=source.grid.type}}</select>`,
    ),
    input("Grid size", "grid.size", "number"),
    input("Distance", "grid.distance", "number"),
    input("Units", "grid.units", "text"),
  ),
  footer: `<footer class="form-footer"><button type="submit">Save Changes</button></footer>`,
};

export class SceneConfig extends HandlebarsApplicationMixin(DocumentSheetV2) {
  static override DEFAULT_OPTIONS: Data = {
    classes: ["scene-config"],
    window: { contentClasses: ["standard-form"], icon: "fa-solid fa-map" },
    position: { width: 560 },
    form: { closeOnSubmit: true },
  };

  static PARTS: Record<string, Part> = { tabs: { template: "templates/generic/tab-navigation.hbs" } };

  static override TABS = {
    sheet: {
      tabs: [
        { id: "basics", label: "Basics" },
        { id: "grid", label: "Grid" },
      ],
      initial: "basics",
    },
  };

  static {
    for (const [id, source] of Object.entries(TEMPLATES)) {
      this.PARTS[id] = { template: `templates/scene/config/${id}.hbs` };
      registerTemplate(`templates/scene/config/${id}.hbs`, source);
    }
  }

  override async _prepareContext(options: RenderOptions): Promise<Data> {
    return { ...(await super._prepareContext(options)), gridTypes: Object.fromEntries(GRID_NAMES.entries()) };
  }
}
