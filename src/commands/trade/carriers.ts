import { groupMessage } from "../../chat/card.ts";
import { gmIds, isSecretMember } from "../../chat/speaker.ts";
import { activeRuleset } from "../../data/ruleset-setting.ts";
import { roster } from "../../data/settings.ts";
import { formatList, formatMoney, t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../id.ts";
import { type FigureActor, owns, publicName, uuidOf, viewedSceneId } from "../../queries/actors.ts";
import { isBorne } from "../../queries/burdens.ts";
import { turnOf } from "../../queries/combat/turn.ts";
import { isConscious } from "../../queries/defeat.ts";
import { checkLift } from "../../queries/lifting.ts";
import { wholeParty } from "../../queries/party.ts";
import { carryLimit } from "../../rules/figure/load.ts";
import { spendableTotal } from "../../rules/inventory/coins.ts";
import { Inventory } from "../../rules/inventory/inventory.ts";
import type { Operation } from "../../rules/inventory/operations.ts";
import { refuse } from "../../rules/refusal.ts";
import { coverShortfalls } from "../../rules/trade/shortfalls.ts";
import { defineRequest } from "../../writer/requests.ts";
import { creating, storingSetting, type Write } from "../../writer/write.ts";
import { announce, type Changed, planAct, type PlannedAct } from "../inventory/change.ts";
import { mintFor } from "../inventory/denominations.ts";

// A beast or a cart is an actor, so no shop can stock one. The party buys it from the compendium.

/** The compendium's actors that have a price, the cheapest first. */
export async function carriersForSale(): Promise<Actor.Implementation[]> {
  const all = (await game.packs.get(`${SYSTEM_ID}.actors`)?.getDocuments()) ?? [];
  return (all as Actor.Implementation[])
    .filter(priceOfCarrier)
    .sort((a, b) => priceOfCarrier(a) - priceOfCarrier(b));
}

export function priceOfCarrier({ flags }: Actor.Implementation): number {
  return flags[SYSTEM_ID]?.price ?? 0;
}

/** The member on its own feet that has most room to spare. */
function strongestOf(members: readonly FigureActor[]): FigureActor | undefined {
  const spare = ({ system }: FigureActor): number =>
    carryLimit(system.derived.load.allowance, activeRuleset().load) - system.derived.load.mass;
  return members.filter((each) => isConscious(each) && !isBorne(each)).sort((a, b) => spare(b) - spare(a))[0];
}

/** A bare copy with a name of its own, which belongs to every player who has a member. */
function acquiring(ware: Actor.Implementation, members: readonly FigureActor[], drawer?: FigureActor): Write {
  const { NONE, OBSERVER, OWNER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  const players = game.users.filter((user) => !user.isGM && members.some((each) => owns(user, each)));
  const { type, img, system, prototypeToken } = ware.toObject();
  let name = ware.name;
  for (let number = 2; game.actors.getName(name); number++) name = `${ware.name} ${number}`;
  return creating("Actor", null, {
    name,
    type,
    img,
    prototypeToken: { ...prototypeToken, name },
    system: { ...system, bearers: drawer ? [{ id: drawer.uuid }] : [] },
    ownership: {
      default: players.length > 0 ? OBSERVER : NONE,
      ...Object.fromEntries(players.map(({ id }) => [id, OWNER])),
    },
  });
}

/** A member that the players do not know of neither pays nor draws, since the card would tell of it. */
function buyers(): FigureActor[] {
  const known = wholeParty().filter((actor) => !isSecretMember(actor));
  return known.length > 0 ? known : wholeParty();
}

interface Order {
  /** As the compendium has it. */
  name: string;
  sceneId: string | null;
}

async function planPurchase({ name, sceneId }: Order, user: User.Implementation): Promise<PlannedAct> {
  if (!user.isGM) return refuse("gmOnly");
  const ware = (await carriersForSale()).find((each) => each.name === name);
  if (!ware) return refuse("notForSale");
  const [members, price] = [buyers(), priceOfCarrier(ware)];
  const fighter = members.find((each) => turnOf(each, sceneId));
  if (fighter) return refuse("tradeInCombat", { name: fighter.name });

  const drawer = ware.isFigure() ? undefined : strongestOf(members);
  const burden = new Actor.implementation(acquiring(ware, members).data as unknown as Actor.CreateData);
  if (!ware.isFigure() && (!drawer || checkLift({ burden, bearers: [drawer] }, { user, sceneId })))
    return refuse("nobodyCanDraw", { name });
  const purses = members.map(({ figure }) => ({ has: spendableTotal(new Inventory(figure)), owes: 0 }));
  const covered = coverShortfalls([...purses, { has: 0, owes: price }], mintFor(null));
  if (!covered.ok) return covered;
  const payers = members.flatMap((actor, member) =>
    covered.contributions.filter(({ from }) => from === member).map(({ amount }) => ({ actor, amount })),
  );

  const stepId = foundry.utils.randomID();
  const [creation, buyer] = [acquiring(ware, members, drawer), uuidOf(payers[0]?.actor)];
  const joining = storingSetting("party", { ...roster(), added: [...roster().added, creation.data._id] });
  const shares = payers.map(({ actor, amount }) =>
    t("Provision.share", { name: publicName(actor), amount: formatMoney(amount) }),
  );
  const lines = [
    t("Carrier.paid", { shares: formatList(shares) }),
    drawer ? t("Carrier.drawn", { name: publicName(drawer) }) : "",
  ];
  const card = groupMessage(
    {
      id: stepId,
      title: t("Carrier.bought", { name }),
      lines,
      alias: t("Journey.speaker"),
      whisper: members.some(isSecretMember) ? gmIds() : [],
    },
    { kind: "receipt", uuid: buyer, stepId },
  );
  const operations = payers.map(({ actor, amount }): Operation => ({
    kind: "pay",
    holder: actor.uuid,
    amount,
  }));
  return planAct({ operations, sceneId, cards: [card] }, user, {
    stepId,
    also: ware.isFigure() ? [creation, joining] : [creation],
    // With a receipt it counts as a trade, which only the GM can undo.
    amend: ({ receipts }) => receipts.push({ buyer, shop: ware.uuid, bought: [], sold: [], balance: price }),
  });
}

const requestCarrier = defineRequest("buyCarrier", { actors: (_order: Order) => [], plan: planPurchase });

/** The party pays for a beast, which joins it, or for a cart, which its strongest member draws. */
export async function buyCarrier(name: string): Promise<Changed> {
  return announce(await requestCarrier({ name, sceneId: viewedSceneId() }));
}
