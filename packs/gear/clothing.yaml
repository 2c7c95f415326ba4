folder: Clothing and jewelry
type: clothing
items:
  Traveling clothes:
    text: Wool, the color of the road.
    system: { place: worn, mass: 3, value: 3 }
  Fine clothes:
    text: They open doors, and show every stain.
    system: { place: worn, mass: 4, value: 35 }
  Robe:
    text: Ankle length, with deep sleeves.
    system: { place: worn, mass: 2.5, value: 2 }
  Fighting harness:
    icon: belt
    text: Straps and buckles, with the wearer's rank in metal.
    system: { place: worn, mass: 2, value: 10 }
  Cloak:
    icon: cloak
    text: A coat by day and a blanket by night.
    system: { place: worn, mass: 3, value: 2 }
  Winter coat:
    icon: cloak
    text: Sheepskin, with the wool turned in.
    system: { place: worn, mass: 6, value: 9 }
  Boots:
    icon: boot
    text: Resoled twice already.
    system: { place: worn, mass: 3, value: 4 }
  Sandals:
    icon: boot
    text: A sole and three thongs.
    system: { place: worn, mass: 0.75, value: 0.5 }
  Seven-furlong boots:
    icon: boot
    text: While worn, they add 2 to base MA.
    system: { place: worn, mass: 2, value: 450 }
    effect: { system.modifiers.ma: 2 }
  Wide hat:
    icon: hat
    text: Keeps off sun, rain and recognition.
    system: { place: worn, mass: 0.5, value: 1 }
  Signet ring:
    icon: ring
    text: Somebody's crest, cut in reverse.
    system: { place: worn, mass: 0.02, value: 20 }
  Gold armlet:
    icon: ring
    text: Savings that need no pocket.
    system: { place: worn, mass: 0.25, value: 240 }
