folder: Armor and shields
type: armor
items:
  Furs:
    icon: cloak
    text: Thick pelts. They count toward the load, but hinder nothing.
    system: { place: worn, mass: 5, value: 8 }
  Quilted coat:
    text: Twenty layers of linen, stitched tight.
    system: { place: worn, mass: 7, value: 10, protection: 1, dexPenalty: -1 }
  Leather armor:
    text: Hide, boiled hard and shaped to the body.
    system: { place: worn, mass: 12, value: 25, protection: 2, armorPenalty: -1 }
  Mail shirt:
    text: Riveted rings from neck to thigh.
    system: { place: worn, mass: 22, value: 110, protection: 3, armorPenalty: -2 }
  Scale coat:
    text: Overlapping plates that rattle at every step.
    system: { place: worn, mass: 32, value: 90, protection: 4, armorPenalty: -3 }
  Plate armor:
    text: Steel from head to foot. It hampers the hands more than the stride.
    system: { place: worn, mass: 48, value: 600, protection: 6, armorPenalty: -4, dexPenalty: -5 }
  Buckler:
    icon: shield
    text: A fist-held disk that hangs from the belt. A shield counts only in hand.
    system: { place: belt, mass: 2.5, value: 6, protection: 1, shield: true }
  Round shield:
    icon: shield
    text: Planks behind an iron boss. A shield counts only in hand.
    system: { place: back, mass: 8, value: 12, protection: 2, armorPenalty: -1, shield: true }
  Tower shield:
    icon: shield
    text: A door with a handle. A shield counts only in hand.
    system: { place: back, mass: 18, value: 26, protection: 3, armorPenalty: -2, shield: true }
