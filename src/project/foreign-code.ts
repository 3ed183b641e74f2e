const FOREIGN =
  /(^|\/)(Plugins|(Pro |iPhone )?Standard Assets|(Third|3rd)[ _-]?Party|External|Vendor|Samples?|Examples?|TextMesh Pro|TutorialInfo)\//i;

/** Whether a path lies where bought code and the samples of Unity's templates usually are. */
export function isForeignCode(path: string): boolean {
  return FOREIGN.test(path);
}
