const CHANNEL = "system.pack-and-pace";

/** Sends a message of the writer's protocol from a client, past the checks that the system makes before it sends. */
export const say = ({ game }, type, data) =>
  game.socket.emit(CHANNEL, {
    type,
    from: { id: `by ${game.user.id}`, since: Number.MAX_SAFE_INTEGER },
    data,
  });

export const hear = ({ game }, wanted, listener) =>
  game.socket.on(CHANNEL, ({ type, from, data }, userId) => type === wanted && listener(data, from, userId));

/** Asks the first GM for a request by its name, and resolves with the answer. */
export function call(client, name, payload) {
  const { game, foundry } = client;
  const request = { id: foundry.utils.randomID(), name, payload, madeAt: game.time.serverTime };
  return new Promise((resolve) => {
    hear(client, "here", (_, from, userId) => {
      if (userId === game.users.getName("Gamemaster").id && !request.isSent)
        say(client, "call", { to: from.id, call: Object.assign(request, { isSent: true }) });
    });
    hear(client, "answer", ({ id, outcome }) => id === request.id && resolve(outcome));
    say(client, "whoIsHere", null);
  });
}
