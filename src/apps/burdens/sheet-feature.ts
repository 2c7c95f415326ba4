import { mayPutDown, setDown } from "../../commands/combat/lifting.ts";
import { formatList, formatMass, t } from "../../i18n.ts";
import { findActor, nameFor, observes } from "../../queries/actors.ts";
import { bearersOf, borneMass, burdensOf, isRider } from "../../queries/burdens.ts";
import { isConscious } from "../../queries/defeat.ts";
import { hudButton, onTokenHud } from "../dom.ts";
import { type MenuEntry, openMenu } from "../menu.ts";
import type { SheetFeature, SheetPart, SheetState } from "../sheet-feature.ts";
import { burdenEntries, mountEntries } from "./offers.ts";

type AnyActor = Actor.Implementation;

function namesOf(actors: readonly AnyActor[]): string {
  return formatList(actors.map((actor) => nameFor(game.user, actor)));
}

function burdenRow(bearer: AnyActor, burden: AnyActor): object {
  const name = nameFor(game.user, burden);
  const [others, lying] = [bearersOf(burden).filter((each) => each !== bearer), burdensOf(burden)];
  const notes = [
    isRider(burden) && t("Burden.rides"),
    lying.length > 0 && t("Burden.holding", { names: namesOf(lying) }),
    others.length > 0 && t("Burden.with", { names: namesOf(others) }),
  ];
  return {
    uuid: mayPutDown(burden) && burden.uuid,
    img: observes(burden) && burden.img,
    name,
    note: notes.filter(Boolean).join(" · "),
    mass: formatMass(borneMass(bearer, burden)),
    text: t(bearer.isFigure() ? "Burden.putDown" : "Burden.takeOut"),
    label: t(bearer.isFigure() ? "Burden.putDownName" : "Burden.takeOutName", { name }),
  };
}

/** A rider's mount is in the sheet's header. */
function bearersRow(burden: AnyActor): object[] {
  const bearers = isRider(burden) ? [] : bearersOf(burden);
  if (bearers.length === 0) return [];
  const name = t(bearers[0]?.isFigure() ? "Burden.borneBy" : "Burden.liesIn", { names: namesOf(bearers) });
  const text = t(burden.isFigure() && isConscious(burden) ? "Burden.getDown" : "Burden.putDown");
  return [{ uuid: mayPutDown(burden) && burden.uuid, name, text, label: text }];
}

function panelView({ actor }: SheetState): object | null {
  const rows = [...bearersRow(actor), ...burdensOf(actor).map((burden) => burdenRow(actor, burden))];
  return rows.length > 0 ? rows : null;
}

export const burdensPart: SheetPart = { template: "burdens/panel", view: panelView };

export const burdenFeature: SheetFeature = {
  panels: { burdens: burdensPart },
  activityMenus: { mount: mountEntries },
  // Anyone may take a figure out of an open cart.
  viewActions: {
    putDown: ({ target }) => setDown(...[findActor(target.dataset.burden ?? "") ?? []].flat()),
  },
  inventoryMenu: (actor) => burdenEntries(actor).map((entry) => ({ ...entry, isGesture: false })),
};

/** A lone entry is the button itself. */
function buttonFor(entries: MenuEntry[], icon: string, label: string): HTMLElement[] {
  const [first, second] = entries;
  if (!first) return [];
  return second
    ? [hudButton(icon, label, (button) => openMenu(button, label, entries))]
    : [
        hudButton(first.icon, first.label, (button, keys) =>
          first.run(new MouseEvent("click", keys), button),
        ),
      ];
}

export function registerBurdens(): void {
  let redraw: (() => unknown) | undefined;
  onTokenHud(({ actor }, hud, redrawHud) => {
    if (!actor?.isOwner) return;
    redraw = redrawHud;
    const mounting = buttonFor(mountEntries(actor), "fa-solid fa-horse", t("Dialog.ride"));
    const lifting = buttonFor(burdenEntries(actor), "fa-solid fa-people-carry-box", t("Burden.heading"));
    hud.querySelector(".col.right")?.append(...mounting, ...lifting);
  });
  Hooks.on("packAndPace.ridersChanged", () => void redraw?.());
}
