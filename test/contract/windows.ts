import { SYSTEM_ID } from "../../src/id.ts";
import { type Checks, holds, same, until } from "./check.ts";
import { NAME } from "./stage.ts";

const typesOf = (documentName: string) => Object.keys(game.system.documentTypes[documentName]);

function type(input, text: string): void {
  input.focus();
  input.value = text;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Clicks what a pointer over the middle of an element would hit. */
function clickOver(element): void {
  const { left, top, width, height } = element.getBoundingClientRect();
  const hit = element.ownerDocument.elementFromPoint(left + width / 2, top + height / 2);
  holds(hit?.closest(".pack-and-pace"), "nothing covers the window");
  hit.click();
}

function holdsAllParts(sheet): void {
  const drawn = Array.from(sheet.element.querySelectorAll("[data-part]"), ({ dataset }) => dataset.part);
  same(drawn, Object.keys(sheet.constructor.PARTS), `the parts of ${sheet.document.type}`);
  for (const icon of sheet.element.querySelectorAll(".window-content i.fa-solid"))
    holds(getComputedStyle(icon, "::before").content !== "none", `${icon.className} has a glyph`);
}

export const WINDOWS: Checks = {
  async "Every type is made from a name alone, and its sheet opens whole"(stage) {
    for (const documentName of ["Actor", "Item"]) {
      for (const subtype of typesOf(documentName)) {
        const { sheet } = await stage.make(documentName, { type: subtype });
        await stage.show(sheet);
        holdsAllParts(sheet);
        await stage.clear();
      }
    }
  },

  async "A sheet saves a field, keeps the focus, and leaves unchanged parts alone"(stage) {
    const actor = await stage.actor({ items: [{ name: "Rope", type: "gear" }] });
    const element = await stage.show(actor.sheet);
    const [row, field] = [element.querySelector(".pp-item"), '[name="system.abilities.strength"]'];
    type(element.querySelector(field), "13");
    await until(() => element.querySelector(field).defaultValue === "13", "the saved value, drawn");
    holds(element.ownerDocument.activeElement.matches(field), "the field has the focus");
    holds(row.isConnected, "the row is the same element");
    holdsAllParts(actor.sheet);
  },

  async "A click on a tab's text shows the tab, and one on a row reaches the sheet"(stage) {
    const actor = await stage.actor({ items: [{ name: "Rope", type: "gear" }] });
    const element = await stage.show(actor.sheet);
    element.querySelector(".pp-item [data-action=itemMenu]").click();
    const menu = await until(() => element.querySelector(".pp-menu:popover-open"), "the row's menu");
    clickOver(menu.querySelector("hr") ?? menu);
    menu.remove();
    clickOver(element.querySelector('.pp-tabs [data-tab="details"] span'));
    await until(() => element.querySelector('[data-part="details"]').checkVisibility(), "the Details tab");
    holds(!element.querySelector('[data-part="list"]').checkVisibility(), "the inventory is hidden");
  },

  async "Tab moves on from a link on a sheet"(stage) {
    const element = await stage.show((await stage.actor()).sheet);
    const link = element.querySelector(".pp-tabs a");
    const keys = { key: "Tab", code: "Tab", bubbles: true, cancelable: true };
    link.focus();
    const isLeftToBrowser = link.dispatchEvent(new KeyboardEvent("keydown", keys));
    link.dispatchEvent(new KeyboardEvent("keyup", keys));
    holds(isLeftToBrowser, "Foundry does not take the key");
  },

  async "An item dropped on a sheet arrives once"(stage) {
    const [actor, item] = [await stage.actor(), await stage.make("Item", { type: "gear" })];
    const element = await stage.show(actor.sheet);
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", JSON.stringify(item.toDragData()));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    element.querySelector(".pp-list").dispatchEvent(drop);
    await until(() => element.querySelector(".pp-item"), "the new row");
    same(
      actor.items.map(({ system }) => system.quantity),
      [1],
      "the stacks",
    );
  },

  async "A window among an actor's apps follows the actor"(stage) {
    const actor = await stage.actor();
    await game.system.api.showSteps(actor, "load");
    const [app] = Object.values(actor.apps);
    stage.afterwards(() => app.close({ animate: false }));
    const before = app.element.textContent;
    await actor.createEmbeddedDocuments("Item", [{ name: "Anvil", type: "gear", system: { mass: 37 } }]);
    await until(() => app.element.textContent !== before, "the new steps");
  },

  async "A chunk is served beside the system's script"(stage) {
    const app = await game.system.api.openGearImport(await stage.actor());
    same(app.reason, undefined, "the refusal");
    stage.afterwards(() => app.close({ animate: false }));
  },

  async "A dialog that is waited for is of the subclass that was asked"(stage) {
    class Question extends foundry.applications.api.DialogV2 {}
    let dialog;
    const buttons = [{ action: "ok", label: "OK" }];
    void Question.wait({ window: { title: NAME }, buttons, render: (_event, app) => (dialog = app) });
    stage.afterwards(() => dialog?.close({ animate: false }));
    holds((await until(() => dialog, "the dialog")) instanceof Question, "it is of the subclass");
  },

  async "The hotbar says whether it is locked"() {
    same(typeof ui.hotbar.locked, "boolean", "the type of ui.hotbar.locked");
  },

  async "A dialog keeps its fields, and gives its form to a button"(stage) {
    const template = `systems/${SYSTEM_ID}/templates/inventory/question.hbs`;
    const choice = { label: NAME, many: true, options: [{ value: "a", label: "A", checked: true }] };
    const question = { input: { label: NAME, value: 3 }, choice };
    const content = await foundry.applications.handlebars.renderTemplate(template, question);
    let dialog;
    const answer = foundry.applications.api.DialogV2.wait({
      window: { title: NAME },
      content,
      buttons: [
        { action: "ok", label: "OK", callback: (_event, { form }) => [...new FormData(form).values()] },
      ],
      render: (_event, app) => (dialog = app),
    });
    stage.afterwards(() => dialog?.close({ animate: false }));
    (await until(() => dialog?.element.querySelector("[data-action=ok]"), "the dialog")).click();
    same(await answer, ["a", "3"], "the answer");
  },
};
