folder: Skills
type: skill
items:
  Climbing:
    text: Walls, cliffs and rigging.
    system: { ability: strength, level: 1 }
  Lock picking:
    text: Opening what was meant to stay shut.
    system: { ability: dexterity, level: 1 }
  Stealth:
    text: Moving unseen and unheard.
    system: { ability: dexterity, level: 1 }
  Tracking:
    text: Reading who passed, and when.
    system: { ability: wisdom, level: 1 }
  Haggling:
    text: Getting a better price.
    system: { ability: charisma, level: 1 }
  Spark:
    text: A sample spell. For 2 points of the second pool, it does 1d6 damage to a figure beside you.
    system:
      ability: intelligence
      level: 1
      activation: { activity: cast, formula: 1d6, result: damage, points: 2 }
