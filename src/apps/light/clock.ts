import { t } from "../../i18n.ts";
import { notify } from "../../notify.ts";
import { nameFor, owns } from "../../queries/actors.ts";
import { describeTime, isLow, lightBearers, litItemsOf } from "../../queries/light.ts";
import type { FigureItem } from "../../rules/figure/item.ts";
import { isShining, secondsLeft } from "../../rules/light/burning.ts";
import { redrawFigures } from "../redraw.ts";

/** A GM owns every actor, and is warned only for those that no connected player owns. */
function isToBeWarned(actor: Actor.Implementation): boolean {
  if (!game.user.isGM) return owns(game.user, actor);
  return !game.users.some((user) => user.active && !user.isGM && owns(user, actor));
}

function warn(actor: Actor.Implementation, item: FigureItem, left: number): void {
  const details = { name: item.name ?? "", holder: nameFor(game.user, actor), time: describeTime(left) };
  notify("warn", t("Light.warning", details));
}

/** Each client works out for itself what the passing of time means to its user, so nothing is written or sent. */
export function followClock(): void {
  Hooks.on("updateWorldTime", (now, delta) => {
    for (const actor of lightBearers()) {
      let isStale = false;
      for (const item of litItemsOf(actor)) {
        const [before, left] = [secondsLeft(item, now - delta), secondsLeft(item, now)];
        isStale ||= Math.ceil(before / 60) !== Math.ceil(left / 60);
        if (isShining(item, now) && isLow(left) && !isLow(before) && isToBeWarned(actor))
          warn(actor, item, left);
      }
      if (isStale) redrawFigures(["list"], (shown) => shown === actor);
    }
  });
}
