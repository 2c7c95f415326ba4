import { t } from "../i18n.ts";
import { templatePath } from "../id.ts";
import { flagsOf } from "./card.ts";
import { type Message, messageOf } from "./post.ts";
import { speakerOf } from "./speaker.ts";

/** All its text is plain text. */
export interface ReceiptView {
  shopName: string;
  bought: { what: string; price: string }[];
  sold: { what: string; price: string }[];
  total: string;
}

/** A receipt for the GM and those who own either side. No roll mode applies to it. */
export async function receiptMessage(
  buyer: Actor.Implementation,
  shop: Actor.Implementation,
  { shopName, bought, sold, total }: ReceiptView,
  stepId: string,
): Promise<Message> {
  const sides = [
    { heading: t("Trade.bought"), lines: bought },
    { heading: t("Trade.sold"), lines: sold },
  ].filter(({ lines }) => lines.length > 0);
  const view = { title: t("Trade.receipt", { name: shopName }), sides, total };
  const readers = game.users.filter((user) =>
    [buyer, shop].some((side) => side.testUserPermission(user, "OWNER")),
  );
  return messageOf(
    await foundry.applications.handlebars.renderTemplate(templatePath("trade/receipt"), view),
    {
      speaker: speakerOf(buyer),
      whisper: readers.map(({ id }) => id),
      flags: flagsOf({ kind: "receipt", uuid: buyer.uuid, stepId }),
    },
  );
}
