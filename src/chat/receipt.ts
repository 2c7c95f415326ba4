import { t } from "../i18n.ts";
import { SYSTEM_ID, templatePath } from "../id.ts";
import { post } from "./post.ts";
import { speakerOf } from "./speaker.ts";

/** All its text is plain text. */
export interface ReceiptView {
  shopName: string;
  bought: { what: string; price: string }[];
  sold: { what: string; price: string }[];
  total: string;
}

/** Whispers a receipt to the GM and to those who own either side. The writer posts it, so no roll mode applies. */
export async function postReceipt(
  buyer: Actor.Implementation,
  shop: Actor.Implementation,
  { shopName, bought, sold, total }: ReceiptView,
  stepId: string,
): Promise<void> {
  const sides = [
    { heading: t("Trade.bought"), lines: bought },
    { heading: t("Trade.sold"), lines: sold },
  ].filter(({ lines }) => lines.length > 0);
  const view = { title: t("Trade.receipt", { name: shopName }), sides, total };
  const readers = game.users.filter((user) =>
    [buyer, shop].some((side) => side.testUserPermission(user, "OWNER")),
  );
  await post(await foundry.applications.handlebars.renderTemplate(templatePath("trade/receipt"), view), {
    speaker: speakerOf(buyer),
    whisper: readers.map(({ id }) => id),
    flags: { [SYSTEM_ID]: { card: { kind: "receipt", uuid: buyer.uuid, stepId } } },
  });
}
