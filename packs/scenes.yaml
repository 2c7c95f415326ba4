# Positions are in pixels. An `area` is [x, y, width, height], and a wall is [x1, y1, x2, y2].
"Practice: Hexes":
  map: arena
  size: [1600, 1240]
  grid: { type: 2, size: 100, distance: 1, units: hex }
  tokens:
    - { actor: Vala Tan, x: 350, y: 520, rotation: 270 }
    - { actor: Duelist, x: 350, y: 693, rotation: 270 }
    - { actor: Pack mule, x: 150, y: 693, rotation: 270 }
    - { actor: Treasure chest, x: 250, y: 346 }
    - { actor: Bandit, x: 1150, y: 520, rotation: 90 }
  terrain:
    - { name: Soft sand, area: [700, 780, 400, 260], difficulty: 2 }
  walls:
    - [825, 180, 825, 440]
"Practice: Spaces":
  map: courtyard
  size: [2200, 1400]
  grid: { type: 1, size: 100, distance: 2, units: m }
  tokens:
    - { actor: Sprinter, x: 200, y: 600 }
    - { actor: Delver, x: 200, y: 800 }
    - { actor: Riding horse, x: 100, y: 1000 }
    - { actor: Bandit, x: 1500, y: 400 }
  terrain:
    - { name: Mud, area: [800, 900, 500, 300], difficulty: 2 }
  walls:
    - [1200, 200, 1200, 500]
    - [1200, 200, 1700, 200]
"Practice: Zones":
  map: crossing
  size: [2000, 1000]
  grid: { type: 0, size: 100, distance: 2, units: m }
  tokens:
    - { actor: Sprinter, x: 200, y: 200 }
    - { actor: Green Warrior, x: 200, y: 700 }
    - { actor: Bandit, x: 1700, y: 250 }
  zones:
    - { name: Road, area: [0, 0, 500, 1000] }
    - { name: Meadow, area: [500, 0, 500, 1000] }
    - { name: Bridge, area: [1000, 0, 500, 500] }
    - { name: Ford, area: [1000, 500, 500, 500], cost: 2 }
    - { name: Far bank, area: [1500, 0, 500, 1000] }
