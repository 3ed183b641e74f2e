// `playproof/bridge` in every other build. The annotations let a bundler drop each call with its arguments.

/* @__NO_SIDE_EFFECTS__ */
function nothing(): void {}

/* @__NO_SIDE_EFFECTS__ */
export function expose(exposure: unknown): unknown {
  return exposure;
}

/* @__NO_SIDE_EFFECTS__ */
export function refuse(): false {
  return false;
}

/* @__NO_SIDE_EFFECTS__ */
export function shouldUpdate(): true {
  return true;
}

/* @__NO_SIDE_EFFECTS__ */
export function track(_id: string, work: unknown): unknown {
  return work;
}

export {
  nothing as command,
  nothing as phaser,
  nothing as predicate,
  nothing as sandbox,
  nothing as saveFinished,
  nothing as sceneLoaded,
  nothing as state,
};
