// One chunk, since these windows share code that nothing else needs.
export { openJourney } from "./journey/journey-window.ts";
export { openLighten } from "./party/lighten-window.ts";
export { openSharing } from "./party/share-window.ts";
