const STEPS = [
  { seconds: -3600, label: "−1 h", name: "Turn the clock back an hour" },
  { seconds: 600, label: "+10 min", name: "Pass ten minutes" },
  { seconds: 3600, label: "+1 h", name: "Pass an hour" },
];

/** The world's time for the top bar. Foundry has no clock of its own on screen: tables use a module or a macro. */
export function clockView(worldTime: number): object {
  const time = new Date(worldTime * 1000).toISOString().slice(-13, -5);
  return { text: `Day ${Math.floor(worldTime / 86_400) + 1}, ${time}`, steps: STEPS };
}
