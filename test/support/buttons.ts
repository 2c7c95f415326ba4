/** The buttons of a figure's sheet, read and pressed without a DOM. Give it the actor as its user's client has it. */
import { Inventory } from "../../src/rules/inventory/inventory.ts";

export function sheetOf(client, actor) {
  const features = client.CONFIG.PACKPACE.sheetFeatures;
  const all = (kind) => Object.assign({}, ...features.map((feature) => feature[kind]));
  const view = (id) => ({ ...all("panels"), ...all("tabs") })[id].view(actor.sheet.viewState);
  const pressing = ({ action, text, label, style }, itemId?, dataset = {}) => ({
    action,
    text,
    label,
    itemId,
    isLive: style !== "unavailable",
    press: () =>
      all("actions")[action]({ actor, item: actor.items.get(itemId), event: {}, target: { dataset } }),
  });

  function rowButtons() {
    const inventory = new Inventory(actor.figure, client.game.system.api.activeRuleset());
    const makers = features.flatMap(
      ({ rowButtons }) => rowButtons?.(actor, inventory, actor.sheet.viewState.seen) ?? [],
    );
    return [...inventory.entries.values()].flatMap((entry) =>
      makers.flatMap((make) => make(entry)).map((button) => pressing(button, entry.id)),
    );
  }

  /** Those that open a menu are left out. Their entries are the rows' buttons. */
  function activityButtons() {
    const buttons = [
      ...view("actions").groups.flatMap((group) => group.buttons),
      ...(view("turn")?.reactions ?? []),
    ];
    return buttons
      .filter(({ hasMenu }) => !hasMenu)
      .map(({ activity, text, note, unavailable }) =>
        pressing({ action: "spend", text, label: note, style: unavailable && "unavailable" }, undefined, {
          activity,
        }),
      );
  }

  const buttons = () => [
    ...rowButtons(),
    ...(view("naturals")?.weapons ?? []).map(({ id, button }) => pressing(button, id)),
    pressing(view("actions").fists),
    ...activityButtons(),
  ];
  return {
    view,
    buttons,
    button: (wanted) => buttons().find(({ action, text }) => [action, text].includes(wanted)),
  };
}
