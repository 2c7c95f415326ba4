folder: Natural weapons
type: weapon
items:
  Nip:
    icon: fangs
    text: Small teeth, and plenty of them.
    system: { natural: true, damage: 1d3 }
  Bite:
    icon: fangs
    text: The jaws of a hunter.
    system: { natural: true, damage: 1d6 }
  Tusks:
    icon: fangs
    text: Curved for an upward rip.
    system: { natural: true, damage: 1d6 + 1 }
  Claws:
    icon: claws
    text: A blow with a great weight behind it.
    system: { natural: true, damage: 2d6 }
