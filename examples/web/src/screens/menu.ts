import Phaser from "phaser";
import { GOAL, LAST_DAY } from "../core/world";
import { hasSave } from "../saves";
import type { Session } from "../session";
import { addButton, addLabel, setEnabled } from "./widgets";

export class MenuScreen extends Phaser.Scene {
  constructor(private readonly session: Session) {
    super("menu");
  }

  create(): void {
    addLabel(this, "title", 400, 120, "Orchard", 64);
    addLabel(this, "goal", 400, 190, `Earn ${GOAL} coins before day ${LAST_DAY}.`);
    const notice = addLabel(this, "notice", 400, 420);
    addButton(this, "new-game", 400, 280, "New game", () => this.session.begin(Date.now()));
    const load = () => this.session.load() || notice.setText("The save is damaged.");
    setEnabled(addButton(this, "continue", 400, 340, "Continue", load), hasSave());
  }
}
