folder: Containers
type: container
items:
  Backpack:
    text: Two straps and a flap. Drop it when it is time to run.
    system: { place: back, mass: 2, value: 4, closure: quick, capacity: 40 }
  Frame pack:
    text: A wooden frame carries more, and the lacing takes time.
    system: { place: back, mass: 5, value: 9, closure: slow, capacity: 70 }
  Open pouch:
    icon: pouch
    text: No flap and no string, so the hand goes straight in.
    system: { place: belt, mass: 0.25, value: 0.5, closure: open, capacity: 5 }
  Flap pouch:
    icon: flap-pouch
    text: One toggle holds it shut.
    system: { place: belt, mass: 0.5, value: 1, closure: quick, capacity: 5 }
  Laced pouch:
    icon: laced-pouch
    text: Knotted against pickpockets. It must be opened before anything comes out.
    system: { place: belt, mass: 0.5, value: 1, closure: slow, capacity: 5 }
  Coin purse:
    icon: pouch
    text: Holds three hundred coins behind a drawstring.
    system: { place: belt, mass: 0.1, value: 0.4, closure: quick, capacity: 3 }
  Money belt:
    icon: belt
    text: Worn under the shirt, and awkward to get at.
    system: { place: hidden, concealment: slow, mass: 0.5, value: 3, closure: quick, capacity: 2 }
  Quiver:
    icon: quiver
    text: Thirty arrows, or twenty bolts, ready to hand.
    system: { place: belt, mass: 1, value: 2, closure: open, capacity: 3 }
  Bandolier:
    icon: belt
    text: Loops across the chest. What is in them counts as on the belt.
    system: { place: worn, mass: 1, value: 3, closure: open, capacity: 6 }
  Satchel:
    icon: flap-pouch
    text: Hangs at the hip from a shoulder strap.
    system: { place: worn, mass: 1, value: 2.5, closure: quick, capacity: 15 }
  Sack:
    icon: pouch
    text: Coarse cloth that takes a hand to carry.
    system: { place: hand, mass: 0.5, value: 0.2, closure: open, capacity: 35 }
  Basket:
    icon: basket
    text: Wicker, with everything in plain view.
    system: { place: hand, mass: 1.5, value: 0.5, closure: open, capacity: 20 }
  Scroll case:
    icon: scroll
    text: A capped tube that keeps paper dry.
    system: { place: belt, mass: 0.5, value: 1.5, closure: quick, capacity: 1 }
  Saddlebags:
    icon: flap-pouch
    text: A buckled pair, for a mount's back.
    system: { place: back, mass: 6, value: 7, closure: quick, capacity: 80 }
  Strongbox:
    icon: strongbox
    text: Iron-bound and locked. Opening it takes two actions, and its key or a roll.
    system:
      {
        place: back,
        mass: 9,
        value: 25,
        closure: slow,
        capacity: 25,
        openActions: 2,
        lockDice: 3,
        keyName: Strongbox key,
        locked: true,
      }
  Porter's charmed bag:
    icon: laced-pouch
    text: Weighs the same however full it is.
    system: { place: back, mass: 1, value: 500, closure: quick, capacity: 60, fixedMass: 30 }
