/** Something that now differs from the backup and was left as it is. */
export interface Difference {
  /** A path, or the address of a store of PlayerPrefs. */
  place: string;
  /** Its earlier state, from the folder of the backup. */
  copy: string;
  keys?: string[];
  /** In place of the copy, if it was a link. */
  linkTarget?: string;
}

/** One pass of putting a backup back, and what came of it. */
export class Restoration {
  readonly putBack: string[] = [];
  readonly setAside: string[] = [];
  readonly differences: Difference[] = [];
  readonly faults: string[] = [];
  /** Why an open Editor may still hold the tests' PlayerPrefs, and write them later. */
  editorFault?: string;

  constructor(
    /** True at the end of a run. After a kill it is false, and only what is missing comes back. */
    readonly overwrites: boolean,
    readonly backupFolder: string,
    readonly asideFolder: string,
  ) {}
}
