# `carries` names items of packs/gear, or kits, by place. `3 x Torch` is a stack, and `Pouch: [...]` is filled.
Characters:
  Vala Tan:
    type: character
    icon: vala-tan
    text: >-
      The worked example of the Barsoom rules. Her weight allowance is 25 and she carries 12, just under half.
      Give her 300 silver coins and she is encumbered. Her scores other than Strength and Size are our own.
    system:
      abilities: { strength: 8, dexterity: 13, constitution: 11, intelligence: 12, charisma: 13 }
      size: 3
      bodyMass: 95
      hp: { value: 14, max: 14 }
      details: { race: Red Martian, gender: Female, vocation: Criminal, level: 4, age: 260 }
    carries:
      worn: [Furs]
      belt: [Short-sword, Dagger, Radium pistol, Magnifying glass]
      hidden: [Lock pick kit]
    skills: [Lock picking, Stealth]
  Green Warrior:
    type: character
    icon: green-warrior
    text: For the Barsoom ruleset. Four hands hold a rifle and two blades at once.
    system:
      abilities: { strength: 15, dexterity: 11, constitution: 14, charisma: 7 }
      size: 7
      hands: 4
      bodyMass: 400
      hp: { value: 24, max: 24 }
      details: { race: Green Martian, gender: Male, vocation: Warrior, level: 3, age: 90 }
    carries:
      hand: [Radium rifle, Long-sword]
      worn:
        - Fighting harness
        - Bandolier: [20 x Radium cartridge]
      belt: [Short-sword, Dagger]
      back: [Sleeping silks]
    skills: [Tracking]
  Duelist:
    type: character
    icon: duelist
    text: >-
      For the Hex ruleset. She has something in every place that a retrieval roll can reach: on the belt, in each
      kind of pouch, and hidden.
    system:
      abilities: { strength: 11, dexterity: 13, intelligence: 8 }
      hp: { value: 11, max: 11 }
      details: { race: Human, vocation: Duelist, age: 24 }
    carries:
      worn: [Leather armor, Traveling clothes, Boots]
      belt:
        - Rapier
        - Buckler
        - Open pouch: [Signal whistle]
        - Flap pouch: [Healing potion]
        - Laced pouch: [40 x Silver coin]
      hidden: [Dagger]
  Sprinter:
    type: character
    icon: sprinter
    text: >-
      The worked example of the Metric rules: Base Movement 13 m, encumbered, Sprint Skill 2. A Sprint covers
      33.25 m, which is 16 Spaces or 3 Zones. Drop the pack and see it rise.
    system:
      abilities: { dexterity: 12, constitution: 12 }
      baseMovement: 13
      sprintSkill: 2
      details: { race: Human, vocation: Messenger, age: 21 }
    carries:
      worn: [Traveling clothes, Sandals]
      belt:
        - Short-sword
        - Scroll case: [Map]
      back: [Traveler's kit, Rope]
  Delver:
    type: character
    icon: delver
    text: For the Combined ruleset. He is encumbered under his pack, and gains a partial action by dropping it.
    system:
      abilities: { strength: 12, dexterity: 12, constitution: 13 }
      size: 5
      bodyMass: 170
      hp: { value: 16, max: 16 }
      details: { race: Human, vocation: Delver, level: 2, age: 35 }
    carries:
      hand: [Short bow]
      worn: [Leather armor, Traveling clothes, Boots]
      belt:
        - Long-sword
        - Full quiver
        - Coin purse: [2 x Gold coin, 35 x Silver coin, 12 x Copper coin]
      back: [Delver's kit]
    skills: [Climbing]
Creatures:
  Riding horse:
    type: creature
    icon: horse
    text: A rider adds body and load to the horse's own, and moves at its pace.
    system:
      abilities: { strength: 20, dexterity: 12, constitution: 14, intelligence: 3 }
      size: 8
      hands: 0
      baseMa: 22
      carryMultiplier: 2.5
      bodyMass: 1000
      needs: { fodder: 1, water: 2 }
      hp: { value: 22, max: 22 }
    carries:
      worn: [Saddle and bridle]
      back:
        - Saddlebags: [2 x Fodder]
  Pack mule:
    type: creature
    icon: mule
    text: Carries what the party cannot.
    system:
      abilities: { strength: 17, constitution: 16, intelligence: 4 }
      size: 7
      hands: 0
      baseMa: 12
      carryMultiplier: 2
      bodyMass: 800
      needs: { fodder: 1, water: 2 }
      hp: { value: 18, max: 18 }
    carries:
      back:
        - Camp kit
        - Saddlebags: [3 x Fodder]
  Bandit:
    type: creature
    icon: bandit
    hostile: true
    text: Someone to practice on.
    system:
      abilities: { strength: 11, dexterity: 11 }
      hp: { value: 8, max: 8 }
    carries:
      hand: [Club]
      worn: [Quilted coat]
      belt:
        - Knife
        - Coin purse: [6 x Silver coin, 14 x Copper coin]
Foes:
  Giant rat:
    type: creature
    icon: rat
    hostile: true
    text: As big as a terrier, and never alone.
    system:
      abilities: { strength: 4, dexterity: 10, constitution: 8, intelligence: 2 }
      size: 1
      hands: 0
      baseMa: 10
      bodyMass: 15
      hp: { value: 3, max: 3 }
    natural: [Nip]
  Wolf:
    type: creature
    icon: wolf
    hostile: true
    text: One holds your eye while the others go round.
    system:
      abilities: { strength: 10, dexterity: 13, constitution: 12, intelligence: 4 }
      size: 3
      hands: 0
      baseMa: 14
      bodyMass: 90
      hp: { value: 9, max: 9 }
    natural: [Bite]
  Wild boar:
    type: creature
    icon: boar
    hostile: true
    text: Too angry to notice its wounds.
    system:
      abilities: { strength: 14, dexterity: 10, constitution: 16, intelligence: 3 }
      size: 4
      hands: 0
      baseMa: 12
      bodyMass: 220
      hp: { value: 16, max: 16 }
    natural: [Tusks]
  Cave bear:
    type: creature
    icon: bear
    hostile: true
    text: A match for a whole party. It was here first.
    system:
      abilities: { strength: 22, dexterity: 11, constitution: 18, intelligence: 4 }
      size: 8
      hands: 0
      baseMa: 10
      bodyMass: 900
      hp: { value: 30, max: 30 }
    natural: [Claws, Bite]
  Raider:
    type: creature
    icon: raider
    hostile: true
    text: Fights for pay, and knows when to leave.
    system:
      abilities: { strength: 14, dexterity: 13, constitution: 12 }
      hp: { value: 12, max: 12 }
    carries:
      hand: [Short-sword, Buckler]
      worn: [Leather armor]
      belt:
        - Coin purse: [12 x Silver coin]
  Poacher:
    type: creature
    icon: poacher
    hostile: true
    text: Shoots from the trees, and runs when they are reached.
    system:
      abilities: { strength: 10, dexterity: 13, wisdom: 12 }
      hp: { value: 7, max: 7 }
    carries:
      hand: [Short bow]
      belt:
        - Knife
        - Quiver: [12 x Arrow]
Stashes:
  Treasure chest:
    type: stash
    system: { capacity: 200, lootable: true }
    carries:
      stored:
        - 300 x Silver coin
        - 25 x Gold coin
        - 2 x Silver goblet
        - Bronze idol
        - Mail shirt
        - Strongbox: [3 x Garnet, Spell scroll]
  Handcart:
    type: stash
    icon: cart
    system: { capacity: 300, lootable: true }
    carries:
      stored: [Shovel, Pickaxe, 4 x Sack]
  General store:
    type: stash
    system: { lootable: true, shop: { sellsAt: 1, buysAt: 0.5, endless: true } }
    carries:
      stored:
        - Backpack
        - Frame pack
        - Satchel
        - Sack
        - Flap pouch
        - Open pouch
        - Coin purse
        - Quiver
        - Saddlebags
        - Torch
        - Candle
        - Tinderbox
        - Lantern
        - Lamp oil
        - Waterskin
        - Trail ration
        - Fodder
        - Cooking pot
        - Bowl and spoon
        - Bedroll
        - Tent
        - Soap
        - Bandage
        - Healing salve
        - Healing potion
        - Chalk
        - Rope
        - Grappling hook
        - Crowbar
        - Mallet
        - Iron spike
        - Shovel
        - Whetstone
        - Sewing kit
        - Hand mirror
        - Traveling clothes
        - Cloak
        - Boots
        - Knife
        - Dagger
        - Hatchet
        - Short-sword
        - Staff
        - Spear
        - Sling
        - Short bow
        - Arrow
        - Sling stone
        - Leather armor
        - Round shield
        - Traveler's kit
        - Delver's kit
