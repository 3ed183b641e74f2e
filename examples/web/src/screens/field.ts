import Phaser from "phaser";
import { type Crop, cropNames, crops } from "../core/crops";
import { GOAL, LAST_DAY, PLOTS } from "../core/world";
import type { Session } from "../session";
import { addButton, addLabel, setEnabled } from "./widgets";

const COLOURS: Record<Crop, number> = { apple: 0x8fc93a, pear: 0xe4cc37, cherry: 0xd6334a };
const ENDINGS = { playing: "", won: "You have won!", lost: "The season is over." };

const titled = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** It keeps no state of its own: each frame shows the orchard as it is. */
export class FieldScreen extends Phaser.Scene {
  #painters: (() => void)[] = [];

  constructor(private readonly session: Session) {
    super("field");
  }

  create(): void {
    const plots = Array.from({ length: PLOTS }, (_, index) => this.#addPlot(index));
    this.#painters = [
      this.#addStatus(),
      ...plots,
      ...cropNames.map((crop) => this.#addSeller(crop)),
      this.#addActions(),
    ];
    this.update();
  }

  override update(): void {
    for (const paint of this.#painters) paint();
  }

  #addStatus() {
    const [status, ending] = [addLabel(this, "status", 400, 30, "", 22), addLabel(this, "ending", 400, 60)];
    return () => {
      const { world, outcome } = this.session.orchard;
      status.setText(
        `Day ${world.day} of ${LAST_DAY}  ·  ${titled(world.weather)}  ·  ${world.coins} of ${GOAL} coins`,
      );
      ending.setText(ENDINGS[outcome]);
    };
  }

  #addPlot(index: number) {
    const [x, y] = [200 + (index % 3) * 200, 145 + Math.floor(index / 3) * 140];
    this.add.rectangle(x, y, 185, 125, 0x3d5a33);
    const crown = this.add.circle(x, y - 15, 38);
    const label = addLabel(this, `plot-${index}`, x, y + 44, "", 16);
    return () => {
      const tree = this.session.orchard.world.plots[index];
      crown.setVisible(Boolean(tree));
      if (!tree) return void label.setText("Empty");
      const { crop, daysLeft } = tree;
      crown.setFillStyle(COLOURS[crop]).setScale(1 - (0.7 * daysLeft) / crops[crop].days);
      label.setText(`${titled(crop)}: ${daysLeft === 0 ? "ripe" : daysLeft === 1 ? "1 day" : `${daysLeft} days`}`);
    };
  }

  #addSeller(crop: Crop) {
    const [x, text] = [200 + cropNames.indexOf(crop) * 200, `Plant ${crop} (${crops[crop].cost})`];
    const button = addButton(this, `plant-${crop}`, x, 390, text, () => this.session.orchard.plant(crop));
    return () => setEnabled(button, this.session.orchard.canPlant(crop));
  }

  #addActions() {
    const endDay = () => this.session.orchard.endDay();
    const harvest = addButton(this, "harvest", 160, 450, "Harvest", () => this.session.orchard.harvest());
    addButton(this, "end-day", 340, 450, "End day (Space)", endDay);
    addButton(this, "save", 520, 450, "Save", () => this.session.save());
    addButton(this, "menu", 640, 450, "Menu", () => this.scene.start("menu"));
    this.input.keyboard?.on("keydown-SPACE", endDay);
    return () => setEnabled(harvest, this.session.orchard.canHarvest());
  }
}
