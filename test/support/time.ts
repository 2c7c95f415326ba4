import { vi } from "vitest";

/** Fakes the timers that the system and the stand-in's delays use. Messages still travel by `setImmediate`. */
export const fakeTime = () => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });

/** Lets faked time pass, delivering all messages before each timer fires. */
export async function pass(world, milliseconds) {
  let isOver = milliseconds === 0;
  if (!isOver) setTimeout(() => (isOver = true), milliseconds);
  await world.delivered();
  while (!isOver) {
    vi.advanceTimersToNextTimer();
    await world.delivered();
  }
}

/** The outcome, if it comes within the time. */
export async function within(world, milliseconds, promise) {
  let outcome = "still waiting";
  void promise.then((value) => (outcome = value));
  await pass(world, milliseconds);
  return outcome;
}
