// The game's names for stances and motions, which it calls commands. The dats have only numbers.

import { formatId, idReadings } from "../base/ids.ts";

/** A name without a number has the one after that of the name before it. */
const COMMANDS = `0:Any
  1000004A:Hop Jumpup 1000004D:ChestBeat TippedLeft TippedRight FallDown Twitch1 Twitch2 Twitch3
  Twitch4 StaggerBackward StaggerForward Sanctuary ThrustMed ThrustLow ThrustHigh SlashHigh SlashMed
  SlashLow BackhandHigh BackhandMed BackhandLow Shoot AttackHigh1 AttackMed1 AttackLow1 AttackHigh2
  AttackMed2 AttackLow2 AttackHigh3 AttackMed3 AttackLow3 HeadThrow FistSlam BreatheFlame SpinAttack
  MagicPowerUp01 MagicPowerUp02 MagicPowerUp03 MagicPowerUp04 MagicPowerUp05 MagicPowerUp06
  MagicPowerUp07 MagicPowerUp08 MagicPowerUp09 MagicPowerUp10 1000009C:EnterGame ExitGame OnCreation
  OnDestruction EnterPortal ExitPortal 100000CD:SpecialAttack1 SpecialAttack2 SpecialAttack3
  MissileAttack1 MissileAttack2 MissileAttack3 100000E2:Blink Bite 1000010E:SkillHealSelf
  SkillHealOther 1000011E:LogOut DoubleSlashLow DoubleSlashMed DoubleSlashHigh TripleSlashLow
  TripleSlashMed TripleSlashHigh DoubleThrustLow DoubleThrustMed DoubleThrustHigh TripleThrustLow
  TripleThrustMed TripleThrustHigh MagicPowerUp01Purple MagicPowerUp02Purple MagicPowerUp03Purple
  MagicPowerUp04Purple MagicPowerUp05Purple MagicPowerUp06Purple MagicPowerUp07Purple
  MagicPowerUp08Purple MagicPowerUp09Purple MagicPowerUp10Purple 1000013A:HouseRecall
  10000153:LifestoneRecall 10000165:Fishing MarketplaceRecall EnterPKLite
  10000171:AllegianceHometownRecall PKArenaRecall OffhandSlashHigh OffhandSlashMed OffhandSlashLow
  OffhandThrustHigh OffhandThrustMed OffhandThrustLow OffhandDoubleSlashLow OffhandDoubleSlashMed
  OffhandDoubleSlashHigh OffhandTripleSlashLow OffhandTripleSlashMed OffhandTripleSlashHigh
  OffhandDoubleThrustLow OffhandDoubleThrustMed OffhandDoubleThrustHigh OffhandTripleThrustLow
  OffhandTripleThrustMed OffhandTripleThrustHigh OffhandKick AttackHigh4 AttackMed4 AttackLow4
  AttackHigh5 AttackMed5 AttackLow5 AttackHigh6 AttackMed6 AttackLow6 PunchFastHigh PunchFastMed
  PunchFastLow PunchSlowHigh PunchSlowMed PunchSlowLow OffhandPunchFastHigh OffhandPunchFastMed
  OffhandPunchFastLow OffhandPunchSlowHigh OffhandPunchSlowMed OffhandPunchSlowLow WoahDuplicate2
  1200009B:YMCA 120000D4:Flatulence 120000DF:Demonet 1300004C:Cheer 13000079:ShakeFist Beckon
  BeSeeingYou BlowKiss BowDeep ClapHands Cry Laugh MimeEat MimeDrink Nod Point ShakeHead Shrug Wave
  Akimbo HeartyLaugh Salute ScratchHead SmackHead TapFoot WaveHigh WaveLow YawnStretch Cringe Kneel
  Plead Shiver Shoo Slouch Spit Surrender Woah Winded 130000CA:Pray Mock Teapot 13000119:WarmHands
  13000135:Helper 1300014A:NudgeLeft NudgeRight PointLeft PointRight PointDown Knock ScanHorizon
  DrudgeDance HaveASeat 2000003A:StopTurning 2500003B:Jump 40000004:Stop 40000008:Fallen
  Interpolating Hover On Off 40000011:Dead 40000015:Falling Reload Unload Pickup StoreInBackpack Eat
  Drink Reading JumpCharging AimLevel AimHigh15 AimHigh30 AimHigh45 AimHigh60 AimHigh75 AimHigh90
  AimLow15 AimLow30 AimLow45 AimLow60 AimLow75 AimLow90 MagicBlast MagicSelfHead MagicSelfHeart
  MagicBonus MagicClap MagicHarm MagicHeal MagicThrowMissile MagicRecoilMissile MagicPenalty
  MagicTransfer MagicVision MagicEnchantItem MagicPortal MagicPray 400000D3:CastSpell
  400000E0:UseMagicStaff UseMagicWand 400000E4:TwitchSubstate1 TwitchSubstate2 TwitchSubstate3
  40000136:Pickup5 Pickup10 Pickup15 Pickup20 41000003:Ready 41000012:Crouch Sitting Sleeping
  420000F9:ATOYOT 430000EA:ShakeFistState PrayState BowDeepState ClapHandsState CrossArmsState
  ShiverState PointState WaveState AkimboState SaluteState ScratchHeadState TapFootState LeanState
  KneelState PleadState 430000FA:SlouchState SurrenderState WoahState WindedState
  43000118:SnowAngelState 4300011A:CurtseyState AFKState MeditateState 4300013D:SitState
  SitCrossleggedState SitBackState PointLeftState PointRightState TalktotheHandState PointDownState
  DrudgeDanceState PossumState ReadState ThinkerState HaveASeatState AtEaseState 44000007:RunForward
  45000005:WalkForward WalkBackwards 6500000D:TurnRight TurnLeft SideStepRight SideStepLeft
  8000003C:HandCombat NonCombat SwordCombat BowCombat SwordShieldCombat CrossbowCombat UnusedCombat
  SlingCombat TwoHandedSwordCombat TwoHandedStaffCombat DualWieldCombat ThrownWeaponCombat Graze
  Magic 800000E8:BowNoAmmo CrossBowNoAmmo 8000013B:AtlatlCombat ThrownShieldCombat 85000001:HoldRun
  HoldSidestep`;

const plain = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");

let tables: { names: Map<number, string>; commands: Map<string, number> } | undefined;

function readTables(): NonNullable<typeof tables> {
  const names = new Map<number, string>(), commands = new Map<string, number>();
  let command = 0;
  for (const entry of COMMANDS.split(/\s+/)) {
    const [name, digits] = entry.split(":").reverse();
    command = digits ? parseInt(digits, 16) : command + 1;
    names.set(command & 0xFFFF, name);
    commands.set(plain(name), command);
  }
  return { names, commands };
}

/** The low half of a command names it, and is all that a MotionTable's keys keep. */
export function commandName(command: number): string {
  return (tables ??= readTables()).names.get(command & 0xFFFF) ?? formatId(command);
}

/** Reads a name, in any letter case and with or without spaces, or a number. */
export function commandNamed(text: string): number | undefined {
  return (tables ??= readTables()).commands.get(plain(text)) ?? idReadings(text)[0];
}

export function isStance(command: number): boolean {
  return command >>> 31 === 1;
}
