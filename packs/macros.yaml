# A macro marked `onFigure` runs on the selected token's actor, or else on the user's character.
Drop or pick up the pack:
  icon: default/container
  onFigure: true
  command: |
    const isDown = actor.items.some(({ system }) => system.droppedFrom === "back");
    return isDown ? actor.pickUp() : actor.dropPack();
Undo the last inventory change:
  icon: items/rope
  onFigure: true
  command: return actor.undoInventory();
Lighten my load:
  icon: default/coin
  onFigure: true
  command: return game.system.api.openLighten(actor);
Sprint:
  icon: actors/sprinter
  onFigure: true
  command: return actor.sprint();
Post the load to chat:
  icon: default/gear
  onFigure: true
  command: return actor.postSteps("load");
Import gear to a figure:
  icon: items/scroll
  onFigure: true
  command: return game.system.api.openGearImport(actor);
Load the practice scenes:
  icon: items/tent
  command: return game.system.api.loadPractice();
