/** Which cycle of a MotionTable to play. */
export interface MotionChoice {
  /** A stance, such as 0x8000003D, NonCombat. By default, the table's own. */
  stance?: number;
  /** A motion, such as 0x45000005, WalkForward. By default, the idle motion of the stance. */
  motion?: number;
}

/** What an entity plays. */
export interface AnimationChoice extends MotionChoice {
  /** An Animation or a MotionTable. */
  id: number;
}
