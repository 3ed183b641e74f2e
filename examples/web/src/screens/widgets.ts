import type Phaser from "phaser";

type Text = Phaser.GameObjects.Text;

/** Centred on that point. Playproof finds it by its name. */
export function addLabel(scene: Phaser.Scene, name: string, x: number, y: number, text = "", fontSize = 20): Text {
  const style = { fontFamily: "sans-serif", fontSize, color: "#f3efd9", align: "center" };
  return scene.add.text(x, y, text, style).setOrigin(0.5).setName(name);
}

export function addButton(
  scene: Phaser.Scene,
  name: string,
  x: number,
  y: number,
  text: string,
  press: () => void,
): Text {
  return addLabel(scene, name, x, y, text, 18)
    .setPadding(14, 9)
    .setBackgroundColor("#a3531f")
    .setInteractive({ useHandCursor: true })
    .on("pointerup", press);
}

export function setEnabled(button: Text, isEnabled: boolean): void {
  if (button.input) button.input.enabled = isEnabled;
  button.setAlpha(isEnabled ? 1 : 0.4);
}
