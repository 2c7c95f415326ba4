folder: Treasure
type: gear
items:
  Garnet:
    icon: gem
    text: A purse of silver that weighs next to nothing.
    system: { place: hidden, mass: 0.01, value: 75 }
  Silver goblet:
    icon: goblet
    text: Dented, but solid.
    system: { mass: 1, value: 110 }
  Bronze idol:
    icon: goblet
    text: Valuable, and you will feel every step of the way home.
    system: { mass: 28, value: 300 }
  Bolt of silk:
    icon: bedroll
    text: Keep it dry.
    system: { mass: 6, value: 140 }
