folder: Camp and supplies
type: gear
items:
  Torch:
    icon: torch
    text: An hour of smoky light.
    system: { mass: 1, value: 0.1, light: { bright: 6, dim: 12, minutes: 60 } }
  Candle:
    icon: torch
    text: Enough to read by.
    system: { mass: 0.125, value: 0.1, light: { bright: 1, dim: 3, minutes: 120 } }
  Tinderbox:
    icon: torch
    text: Flint, steel and charred cloth.
    system: { place: belt, mass: 0.25, value: 0.6 }
  Lantern:
    icon: lantern
    text: Horn panes and a shutter. One filling burns for six hours.
    system:
      place: belt
      mass: 1.5
      value: 7
      supply: fuel
      uses: { value: 1, max: 1, mass: 1, refillable: true }
      light: { bright: 8, dim: 16, minutes: 360 }
  Lamp oil:
    icon: flask
    text: One night's worth, in a clay flask.
    system: { mass: 0.25, value: 0.3, supply: fuel, uses: { value: 1, max: 1, mass: 1 } }
  Waterskin:
    icon: flask
    text: Full, it lasts a day's march.
    system: { mass: 0.5, value: 0.8, supply: water, uses: { value: 1, max: 1, mass: 4, refillable: true } }
  Wine bottle:
    icon: flask
    text: A gift, a bribe or an evening.
    system: { mass: 2.75, value: 1.2 }
  Trail ration:
    icon: bread
    text: A day of biscuit and dried meat.
    system: { mass: 1.5, value: 0.4, supply: food }
  Loaf:
    icon: bread
    text: Good today, and a weapon by next week.
    system: { mass: 1, value: 0.1, supply: food }
  Fodder:
    icon: bread
    text: A day of oats for one animal.
    system: { mass: 8, value: 0.2, supply: fodder }
  Cooking pot:
    icon: basket
    text: Feeds four.
    system: { mass: 4, value: 1.5 }
  Bowl and spoon:
    icon: basket
    text: Carved from one branch.
    system: { mass: 0.5, value: 0.1 }
  Bedroll:
    icon: bedroll
    text: A blanket inside an oiled sheet.
    system: { mass: 5, value: 1.5 }
  Sleeping silks:
    icon: bedroll
    text: Warm for their weight on a dead sea bottom.
    system: { mass: 2, value: 16 }
  Tent:
    icon: tent
    text: Sleeps two who get along.
    system: { mass: 14, value: 8 }
  Soap:
    text: Worth more after a week underground.
    system: { mass: 0.25, value: 0.2 }
  Bandage:
    icon: bedroll
    text: A roll of boiled linen. It heals 1d3.
    system:
      mass: 0.1
      value: 0.1
      activation: { activity: treatWound, formula: 1d3, result: heal, consumes: true }
  Healing salve:
    icon: flask
    text: Stings, and then heals 1d4. The pot lasts three wounds.
    system:
      mass: 0.1
      value: 5
      uses: { value: 3, max: 3, mass: 0.05, refillable: false }
      activation: { activity: treatWound, formula: 1d4, result: heal, consumes: true }
  Healing potion:
    icon: flask
    text: One swallow heals 2d6. Keep it where you can reach it.
    system:
      place: belt
      mass: 0.5
      value: 45
      activation: { activity: drinkPotion, formula: 2d6, result: heal, consumes: true }
  Chalk:
    text: Marks the way back.
    system: { mass: 0.05, value: 0.1 }
  Notebook:
    icon: book
    text: Sixty blank leaves.
    system: { mass: 1, value: 9 }
  Spellbook:
    icon: book
    text: Years of work between two boards.
    system: { mass: 4, value: 120, keep: true }
  Pen and ink:
    icon: scroll
    text: Three quills and a stoppered horn.
    system: { mass: 0.25, value: 3 }
  Map:
    icon: scroll
    text: Right about the coast, at least.
    system: { mass: 0.1, value: 12 }
  Spell scroll:
    icon: scroll
    text: Good for one reading, which does 3d6 damage to a figure beside you.
    system:
      mass: 0.1
      value: 60
      activation: { activity: readScroll, formula: 3d6, result: damage, consumes: true }
