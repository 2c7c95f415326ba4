folder: Tools
type: gear
items:
  Magnifying glass:
    icon: lens
    text: Finds small print, and lights tinder at noon.
    system: { place: belt, mass: 0.5, value: 30 }
  Lock pick kit:
    icon: key
    text: Hooks and rakes in a roll of felt.
    system: { place: hidden, mass: 0.5, value: 18 }
  Padlock and key:
    icon: key
    text: Keeps out the honest.
    system: { mass: 1, value: 8 }
  Strongbox key:
    icon: key
    text: Unlocks a strongbox. To fit it to one lock alone, rename it and name it on that container's sheet.
    system: { place: belt, mass: 0.05, value: 1 }
  Rope:
    icon: rope
    text: Twenty paces of hemp.
    system: { mass: 10, value: 1.5 }
  Silk line:
    icon: rope
    text: As long as a rope, at a fraction of the weight.
    system: { mass: 3, value: 14 }
  Chain:
    icon: rope
    text: Three paces of iron links.
    system: { mass: 9, value: 6 }
  Grappling hook:
    icon: hook
    text: Three tines and a ring.
    system: { mass: 3, value: 3 }
  Fishing tackle:
    icon: hook
    text: Hooks, line and a cork.
    system: { mass: 0.25, value: 0.6 }
  Crowbar:
    icon: pole
    text: The other kind of lock pick.
    system: { mass: 4.5, value: 2.5 }
  Sounding pole:
    icon: pole
    text: Tries the floor before you do.
    system: { place: hand, mass: 5, value: 0.3 }
  Mallet:
    icon: hammer
    text: For pegs, spikes and stubborn lids.
    system: { mass: 2, value: 0.8 }
  Iron spike:
    icon: hammer
    text: Holds a rope up, or a door shut.
    system: { mass: 0.4, value: 0.1 }
  Pickaxe:
    icon: hammer
    text: Makes a door where there was none.
    system: { mass: 7, value: 4 }
  Shovel:
    icon: shovel
    text: For treasure, trenches and graves.
    system: { mass: 4.5, value: 2 }
  Whetstone:
    text: A few strokes each evening.
    system: { mass: 0.5, value: 0.2 }
  Sewing kit:
    text: Needles, thread and a thimble.
    system: { mass: 0.1, value: 0.5 }
  Hand mirror:
    icon: lens
    text: Polished steel, for corners and signals.
    system: { mass: 0.4, value: 4 }
  Spyglass:
    icon: lens
    text: Brings the next ridge close.
    system: { place: belt, mass: 1.5, value: 180 }
  Signal whistle:
    text: Carries farther than a shout.
    system: { place: belt, mass: 0.05, value: 0.3 }
  Manacles:
    icon: key
    text: One size, which fits nobody.
    system: { mass: 2.5, value: 6 }
  Saddle and bridle:
    icon: belt
    text: All the tack that one mount needs.
    system: { place: worn, mass: 24, value: 18 }
