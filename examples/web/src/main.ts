import Phaser from "phaser";
import { exposeGame } from "./exposed";
import { FieldScreen } from "./screens/field";
import { MenuScreen } from "./screens/menu";
import { Session } from "./session";

const session = new Session(() => {
  game.scene.stop("menu");
  game.scene.start("field");
});

const game = new Phaser.Game({
  // A few shapes need no WebGL, which is slow on a machine with no graphics card.
  type: Phaser.CANVAS,
  backgroundColor: "#22382a",
  scale: { width: 800, height: 500, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  audio: { noAudio: true },
  banner: false,
  scene: [new MenuScreen(session), new FieldScreen(session)],
});

exposeGame(game, session);
