folder: Coins
type: coin
items:
  Copper coin:
    icon: copper
    text: Ten make a silver.
    system: { place: belt, mass: 0.01, value: 0.1 }
  Silver coin:
    text: The coin that values are counted in. A hundred weigh a pound.
    system: { place: belt, mass: 0.01, value: 1 }
  Gold coin:
    icon: gold
    text: Worth ten silver.
    system: { place: belt, mass: 0.01, value: 10 }
