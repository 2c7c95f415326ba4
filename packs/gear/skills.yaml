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
