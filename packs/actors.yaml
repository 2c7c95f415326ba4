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
    price: 120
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
    price: 40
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
# A figure's usual base MA differs with the ruleset, so foes that keep pace with people have a modifier in its place.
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
  Pack filcher:
    type: creature
    icon: filcher
    hostile: true
    text: It trips whoever lags, and is off with any pack that lies on the ground.
    system:
      abilities: { strength: 9, dexterity: 14, constitution: 9, intelligence: 7 }
      size: 2
      modifiers: { ma: 2 }
      bodyMass: 45
      hp: { value: 7, max: 7 }
      details: { level: 2 }
    natural: [Tripping hook]
    carries:
      belt: [Knife]
      back: [Sack]
  Leaden moth:
    type: creature
    icon: moth
    hostile: true
    text: Its gray dust makes a pack weigh like two. It lays its eggs in what is left behind.
    system:
      abilities: { strength: 3, dexterity: 13, constitution: 6, intelligence: 1 }
      size: 1
      hands: 0
      baseMa: 12
      bodyMass: 4
      hp: { value: 4, max: 4 }
      details: { level: 1 }
    natural: [Leaden dust]
  Tar crawler:
    type: creature
    icon: ooze
    hostile: true
    text: Anyone can outwalk it, until it has touched them.
    system:
      abilities: { strength: 14, dexterity: 9, constitution: 16, intelligence: 1 }
      size: 5
      hands: 0
      baseMa: 3
      bodyMass: 400
      hp: { value: 20, max: 20 }
      attacks: 2
      details: { level: 3 }
    natural: [2 x Tarry lash]
  Grave bailiff:
    type: creature
    icon: walker
    hostile: true
    text: It follows whoever took from its tomb, day and night. It is slower than empty hands, and faster than a full pack.
    system:
      abilities: { strength: 16, dexterity: 11, constitution: 9, intelligence: 8 }
      size: 4
      modifiers: { ma: -1 }
      bodyMass: 140
      hp: { value: 26, max: 26 }
      details: { level: 5 }
    natural: [Cold grip, Thick hide]
  Snaring bramble:
    type: creature
    icon: bramble
    hostile: true
    text: It grows across the short cut. Rusted gear hangs in it.
    system:
      abilities: { strength: 14, dexterity: 10, constitution: 14, intelligence: 1 }
      size: 6
      hands: 0
      baseMa: 1
      bodyMass: 300
      hp: { value: 18, max: 18 }
      attacks: 3
      details: { level: 3 }
    natural: [3 x Thorned runner, Tough skin]
  Lodestone crab:
    type: creature
    icon: crab
    hostile: true
    text: Whatever it pinches drags toward the ground for a while, and iron most of all.
    system:
      abilities: { strength: 15, dexterity: 10, constitution: 15, intelligence: 2 }
      size: 5
      hands: 0
      baseMa: 6
      bodyMass: 350
      hp: { value: 15, max: 15 }
      attacks: 2
      details: { level: 3 }
    natural: [2 x Lodestone pincer, Hard shell]
  Toll ogre:
    type: creature
    icon: ogre
    hostile: true
    text: It takes a tenth of what crosses its bridge, by weight, and banks with nobody.
    system:
      abilities: { strength: 22, dexterity: 10, constitution: 17, intelligence: 6 }
      size: 8
      modifiers: { ma: -1 }
      bodyMass: 600
      hp: { value: 30, max: 30 }
      details: { level: 5 }
    natural: [Thick hide]
    carries:
      hand: [War hammer]
      back:
        - Sack: [900 x Copper coin, 200 x Silver coin]
  Weevil swarm:
    type: creature
    icon: weevil
    hostile: true
    text: It goes for the provisions. A ration thrown down holds it for a round.
    system:
      abilities: { strength: 4, dexterity: 12, constitution: 10, intelligence: 1 }
      size: 3
      hands: 0
      baseMa: 6
      bodyMass: 20
      hp: { value: 10, max: 10 }
      attacks: 3
      details: { level: 1 }
    natural: [Nip]
  Marsh leech:
    type: creature
    icon: leech
    hostile: true
    text: As long as an arm. Those it has fed on find their packs too heavy.
    system:
      abilities: { strength: 6, dexterity: 11, constitution: 12, intelligence: 1 }
      size: 1
      hands: 0
      baseMa: 3
      bodyMass: 12
      hp: { value: 6, max: 6 }
      details: { level: 1 }
    natural: [Draining bite]
  Rime hound:
    type: creature
    icon: hound
    hostile: true
    text: It numbs one leg, and lets the pack behind it do the rest.
    system:
      abilities: { strength: 12, dexterity: 13, constitution: 13, intelligence: 5 }
      size: 3
      hands: 0
      baseMa: 16
      bodyMass: 110
      hp: { value: 12, max: 12 }
      details: { level: 3 }
    natural: [Numbing bite, Tough skin]
  Giant spider:
    type: creature
    icon: spider
    hostile: true
    text: It waits above the place where travelers set their loads down.
    system:
      abilities: { strength: 10, dexterity: 13, constitution: 10, intelligence: 2 }
      size: 3
      hands: 0
      baseMa: 10
      bodyMass: 70
      hp: { value: 10, max: 10 }
      attacks: 2
      details: { level: 2 }
    natural: [Clinging web, Venomous fangs, Tough skin]
  Adder:
    type: creature
    icon: snake
    hostile: true
    text: Found in a bedroll, more often than not.
    system:
      abilities: { strength: 3, dexterity: 13, constitution: 8, intelligence: 1 }
      size: 1
      hands: 0
      baseMa: 6
      bodyMass: 3
      hp: { value: 3, max: 3 }
      details: { level: 0 }
    natural: [Venomous fangs]
  Crocodile:
    type: creature
    icon: crocodile
    hostile: true
    text: The ford is shorter than the bridge, and this is why there is a bridge.
    system:
      abilities: { strength: 20, dexterity: 10, constitution: 16, intelligence: 2 }
      size: 7
      hands: 0
      baseMa: 6
      bodyMass: 700
      hp: { value: 24, max: 24 }
      attacks: 2
      details: { level: 4 }
    natural: [Sweeping tail, Great jaws, Thick hide]
  Crag cat:
    type: creature
    icon: cat
    hostile: true
    text: It takes the last in the line, on the steepest part.
    system:
      abilities: { strength: 15, dexterity: 14, constitution: 13, intelligence: 5 }
      size: 4
      hands: 0
      baseMa: 14
      bodyMass: 160
      hp: { value: 15, max: 15 }
      attacks: 3
      details: { level: 3 }
    natural: [2 x Talon, Bite]
  Cave bats:
    type: creature
    icon: bat
    hostile: true
    text: A cloud of them, which a torch stirs up.
    system:
      abilities: { strength: 3, dexterity: 13, constitution: 8, intelligence: 2 }
      size: 3
      hands: 0
      baseMa: 16
      bodyMass: 10
      hp: { value: 6, max: 6 }
      attacks: 2
      details: { level: 1 }
    natural: [Nip]
  Giant scorpion:
    type: creature
    icon: scorpion
    hostile: true
    text: By day it lies under the only shade for miles.
    system:
      abilities: { strength: 15, dexterity: 11, constitution: 14, intelligence: 1 }
      size: 5
      hands: 0
      baseMa: 8
      bodyMass: 250
      hp: { value: 17, max: 17 }
      attacks: 3
      details: { level: 4 }
    natural: [2 x Talon, Stinger, Hard shell]
  Fen drake:
    type: creature
    icon: drake
    hostile: true
    text: Wingless, old and rich. The hard part comes afterward, with the hoard and ten miles of bog.
    system:
      abilities: { strength: 28, dexterity: 12, constitution: 20, intelligence: 9 }
      size: 10
      hands: 0
      baseMa: 10
      bodyMass: 2400
      hp: { value: 48, max: 48 }
      attacks: 3
      details: { level: 8 }
    natural: [2 x Talon, Great jaws, Hard shell]
  Skeleton sentry:
    type: creature
    icon: skull
    hostile: true
    text: Nobody came to relieve it.
    system:
      abilities: { strength: 11, dexterity: 11, constitution: 10, intelligence: 3 }
      size: 4
      bodyMass: 25
      hp: { value: 8, max: 8 }
      details: { level: 1 }
    natural: [Tough skin]
    carries:
      hand: [Spear, Round shield]
  Ghoul:
    type: creature
    icon: ghoul
    hostile: true
    text: It likes its meals to hold still.
    system:
      abilities: { strength: 13, dexterity: 12, constitution: 12, intelligence: 6 }
      size: 4
      bodyMass: 110
      hp: { value: 13, max: 13 }
      attacks: 3
      details: { level: 2 }
    natural: [2 x Talon, Stilling bite, Tough skin]
  Stone porter:
    type: creature
    icon: statue
    hostile: true
    text: Made to carry, it now takes every load that it sees to a storeroom long fallen in.
    system:
      abilities: { strength: 24, dexterity: 9, constitution: 20, intelligence: 3 }
      size: 7
      baseMa: 4
      carryMultiplier: 2
      bodyMass: 1800
      hp: { value: 28, max: 28 }
      attacks: 2
      details: { level: 5 }
    natural: [2 x Stone fist, Stone body]
  Goblin cutpurse:
    type: creature
    icon: goblin
    hostile: true
    text: Brave in sixes.
    system:
      abilities: { strength: 8, dexterity: 13, constitution: 9, intelligence: 9 }
      size: 2
      bodyMass: 55
      hp: { value: 5, max: 5 }
      details: { level: 1 }
    carries:
      hand: [Dagger]
      belt:
        - Coin purse: [9 x Silver coin, Garnet]
  Mailed deserter:
    type: creature
    icon: raider
    hostile: true
    text: Hard to hurt, and easy to leave behind.
    system:
      abilities: { strength: 14, dexterity: 12, constitution: 13, intelligence: 9 }
      size: 5
      bodyMass: 180
      hp: { value: 14, max: 14 }
      details: { level: 2 }
    carries:
      hand: [Mace, Round shield]
      worn: [Mail shirt, Boots]
      back:
        - Satchel: [3 x Trail ration]
  Hill slinger:
    type: creature
    icon: poacher
    hostile: true
    text: Carries nothing but stones, and keeps just out of reach.
    system:
      abilities: { strength: 9, dexterity: 13, constitution: 11, intelligence: 10 }
      size: 3
      modifiers: { ma: 1 }
      bodyMass: 120
      hp: { value: 7, max: 7 }
      details: { level: 1 }
    carries:
      hand: [Sling]
      belt:
        - Knife
        - Open pouch: [12 x Sling stone]
  Bandit captain:
    type: creature
    icon: bandit
    hostile: true
    text: She lets a party go in, and meets it on the way out, tired and laden.
    system:
      abilities: { strength: 14, dexterity: 14, constitution: 13, intelligence: 12 }
      size: 4
      bodyMass: 150
      hp: { value: 20, max: 20 }
      attacks: 2
      details: { level: 4 }
    carries:
      hand: [Saber, Dagger]
      worn: [Leather armor, Boots]
      belt:
        - Coin purse: [4 x Gold coin, 25 x Silver coin]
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
    price: 15
    system: { capacity: 300, lootable: true, bodyMass: 60, haul: 0.25, wheels: true }
    carries:
      stored: [Shovel, Pickaxe, 4 x Sack]
  Litter:
    type: stash
    icon: litter
    system: { capacity: 100, lootable: true, bodyMass: 15 }
  Travois:
    type: stash
    icon: travois
    price: 4
    system: { capacity: 200, lootable: true, bodyMass: 25, haul: 0.5 }
  Wagon:
    type: stash
    icon: wagon
    price: 80
    system: { capacity: 2000, lootable: true, bodyMass: 600, haul: 0.16666666666666666, wheels: true }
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
