folder: Ammunition
type: gear
items:
  Arrow:
    icon: arrow
    text: For any bow. Keep it on the belt or in an open quiver.
    system: { place: belt, mass: 0.1, value: 0.1, quantity: 20, ammunition: arrow }
  Bolt:
    icon: arrow
    text: Short and heavy, for a crossbow.
    system: { place: belt, mass: 0.15, value: 0.2, quantity: 10, ammunition: bolt }
  Sling stone:
    icon: shot
    text: Picked smooth from a stream bed.
    system: { place: belt, mass: 0.125, quantity: 12, ammunition: stone }
  Ball and powder:
    icon: shot
    text: One musket load in a twist of paper.
    system: { place: belt, mass: 0.1, value: 0.4, quantity: 10, ammunition: ball }
  Radium cartridge:
    icon: shot
    text: Keep it out of the sun.
    system: { place: belt, mass: 0.05, value: 1, quantity: 20, ammunition: cartridge }
