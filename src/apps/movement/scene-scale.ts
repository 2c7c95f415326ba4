import { activeRuleset } from "../../data/ruleset-setting.ts";
import { t } from "../../i18n.ts";
import { SCALE_FLAG } from "../../queries/movement/scene.ts";
import { element } from "../dom.ts";

/** Adds the choice of scale to a scene's configuration. It is named after its flag, so Foundry's form saves it. */
export function addScaleChoice(scene: Scene.Implementation, form: HTMLElement): void {
  if (form.querySelector(`[name="${SCALE_FLAG}"]`)) return;
  const chosen = foundry.utils.getProperty(scene, SCALE_FLAG);
  const options = ["" as const, ...activeRuleset().scales].map(
    (scale) => new Option(t(`Scale.${scale || "byGrid"}`), scale, scale === chosen, scale === chosen),
  );
  const id = `${form.id}-${SCALE_FLAG}`;
  const group = element(
    "div",
    { className: "form-group" },
    element("label", { htmlFor: id, textContent: t("Scale.label") }),
    element("div", { className: "form-fields" }, element("select", { id, name: SCALE_FLAG }, ...options)),
    element("p", { className: "hint", textContent: t("Scale.hint") }),
  );
  const tab = form.querySelector(".tab[data-tab='grid']") ?? form.querySelector(".tab");
  tab?.append(group);
}
