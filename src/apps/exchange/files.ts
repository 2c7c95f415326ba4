import { exportGear } from "../../commands/inventory/gear-lists.ts";
import { checkSize, decodeUtf8 } from "../../exchange/parse-gear.ts";
import { t } from "../../i18n.ts";
import { type Outcome, refuse } from "../../rules/refusal.ts";

/** The text of the file that an input holds. The input is emptied, so that the same file can be chosen again. */
export async function readChosenFile(input: HTMLInputElement): Promise<Outcome<{ text: string }>> {
  const [file] = input.files ?? [];
  input.value = "";
  const bytes = file && !checkSize(file.size) ? await file.arrayBuffer().catch(() => null) : null;
  return bytes ? decodeUtf8(bytes) : (checkSize(file?.size ?? 0) ?? refuse("unreadableFile"));
}

export function downloadGear(actor?: Actor.Implementation): void {
  const name = (actor?.name ?? t("Exchange.worldItems")).replace(/[^\p{L}\d]+/gu, "-");
  // Without the byte order mark, Excel would not read the file as UTF-8.
  foundry.utils.saveDataToFile(`\uFEFF${exportGear(actor)}`, "text/csv", `${name}.csv`);
}
