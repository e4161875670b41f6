// The benchmark's tree in mistreevous. Where the library lacks something, it gets the cheapest stand-in:
// docs/performance.md lists them.
const fs = require("fs");
const { BehaviourTree, State } = require("mistreevous");

const definition = `
root {
  selector {
    action [Leash]
    sequence { action [Aggro] branch [Fight] }
    sequence { action [Idle] lotto [2, 1, 1] { action [WanderFar] action [IdleOn] action [WanderNear] } }
  }
}
root [Fight] {
  selector {
    action [Flee]
    sequence { condition [Hurt] condition [StompCooled] action [LastStomp] }
    sequence {
      condition [DrawCooled]
      selector { lotto [3, 1] { action [DrawnCharge] action [DrawnStomp] } action [DrawnCharge] action [DrawnStomp] }
    }
    sequence { condition [Near] action [Basic] }
    sequence { flip { condition [NotFar] } condition [RushCooled] action [FarCharge] }
    action [Chase]
  }
}`;

const NONE = -1, LEASH = 0, FLEE = 1, LAST_STOMP = 2, DRAWN_CHARGE = 3, DRAWN_STOMP = 4, BASIC = 5, FAR_CHARGE = 6,
  CHASE = 7, IDLE = 8, WANDER_FAR = 9, IDLE_ON = 10, WANDER_NEAR = 11;
const RESET = 0, HEALTH = 1, FROM_HOME = 2, TO_PLAYER = 3, TO_TARGET = 4, READY = 5, ENGAGED = 8, SEES = 9, FLED = 10,
  RESULT = 11, ATTACK_ROLL = 12, STROLL_ROLL = 13, FIELDS = 14;
const { RUNNING, SUCCEEDED, FAILED } = State;

const count = Number(process.argv[1]);
const s = new Float64Array(1 + count * FIELDS), answer = new Float64Array(1 + count * 4);
// Of the monster whose turn it is.
let now = 0, at = 0, starts = 0, aggro = 0;
const options = { random: () => s[at + (s[at + ENGAGED] ? ATTACK_ROLL : STROLL_ROLL)] };

const can = (attack, range) => now >= s[at + READY + attack] && s[at + SEES] === 1 && s[at + TO_TARGET] <= range;
const mustFlee = () => s[at + HEALTH] <= 15 && !s[at + FLED];

class Monster {
  constructor() {
    this.leaf = NONE;
    this.stompAt = this.drawAt = this.rushAt = 0;
    this.tree = new BehaviourTree(definition, this, options);
  }

  reset() {
    this.leaf = NONE;
    this.stompAt = this.drawAt = this.rushAt = 0;
    this.tree.reset();
  }

  run(leaf, canStart) {
    if (this.leaf !== leaf) {
      if (!canStart) return FAILED;
      this.leaf = leaf;
      starts = 1;
      return RUNNING;
    }
    if (!s[at + RESULT]) return RUNNING;
    if (leaf === LAST_STOMP) this.stompAt = now + 360;
    else if (leaf === DRAWN_CHARGE || leaf === DRAWN_STOMP) this.drawAt = now + 120;
    else if (leaf === FAR_CHARGE) this.rushAt = now + 180;
    this.leaf = NONE;
    return SUCCEEDED;
  }

  Aggro() {
    if (s[at + ENGAGED]) return SUCCEEDED;
    if (s[at + TO_PLAYER] > 10) return FAILED;
    aggro = 1;
    return RUNNING;
  }
  Hurt() { return s[at + HEALTH] < 50; }
  Near() { return s[at + TO_TARGET] <= 3; }
  NotFar() { return s[at + TO_TARGET] <= 8; }
  StompCooled() { return now >= this.stompAt; }
  DrawCooled() { return now >= this.drawAt; }
  RushCooled() { return now >= this.rushAt; }
  Leash() { return this.run(LEASH, s[at + FROM_HOME] > 25); }
  Flee() { return this.run(FLEE, mustFlee()); }
  LastStomp() { return this.run(LAST_STOMP, can(2, 3)); }
  DrawnCharge() { return this.run(DRAWN_CHARGE, can(1, 14)); }
  DrawnStomp() { return this.run(DRAWN_STOMP, can(2, 3)); }
  Basic() { return this.run(BASIC, can(0, 1.5)); }
  FarCharge() { return this.run(FAR_CHARGE, can(1, 14)); }
  Chase() { return this.leaf !== CHASE && s[at + SEES] && s[at + TO_TARGET] <= 1.5 ? SUCCEEDED : this.run(CHASE, true); }
  Idle() { return this.run(IDLE, true); }
  WanderFar() { return this.run(WANDER_FAR, true); }
  IdleOn() { return this.run(IDLE_ON, true); }
  WanderNear() { return this.run(WANDER_NEAR, true); }

  // Whether something that comes before the running leaf would start. The library's selectors never look back.
  outranked() {
    const leaf = this.leaf;
    if (leaf <= LEASH || (leaf >= LAST_STOMP && leaf <= FAR_CHARGE)) return false;
    if (s[at + FROM_HOME] > 25) return true;
    if (leaf >= IDLE) return s[at + ENGAGED] === 1 || s[at + TO_PLAYER] <= 10;
    if (!s[at + ENGAGED]) return true;
    if (leaf === FLEE) return false;
    const charge = can(1, 14), stomp = can(2, 3);
    return mustFlee() || (stomp && this.Hurt() && this.StompCooled()) || ((charge || stomp) && this.DrawCooled()) ||
      can(0, 1.5) || (charge && !this.NotFar() && this.RushCooled());
  }

  decide(out) {
    let aborted = NONE;
    starts = aggro = 0;
    if (this.outranked()) {
      if (!s[at + RESULT]) aborted = this.leaf;
      this.leaf = NONE;
      this.tree.reset();
    }
    const ran = this.leaf !== NONE;
    this.tree.step();
    if (ran && this.leaf === NONE && !aggro) this.tree.step();
    if (aggro) this.tree.reset();
    answer[out] = this.leaf;
    answer[out + 1] = aborted;
    answer[out + 2] = starts;
    answer[out + 3] = aggro;
  }
}

function move(call, file, numbers) {
  const bytes = new Uint8Array(numbers.buffer);
  for (let done = 0; done < bytes.length; ) {
    const more = call(file, bytes, done, bytes.length - done);
    if (more === 0) return false;
    done += more;
  }
  return true;
}

function decideAll() {
  for (let i = 0; i < count; i++) {
    at = 1 + i * FIELDS;
    monsters[i].decide(1 + i * 4);
  }
}

const monsters = Array.from({ length: count }, () => new Monster());
while (move(fs.readSync, 0, s)) {
  now = s[0];
  monsters.forEach((monster, i) => s[1 + i * FIELDS + RESET] && monster.reset());
  const cpu = process.cpuUsage(), start = process.hrtime.bigint();
  decideAll();
  const wall = Number(process.hrtime.bigint() - start), used = process.cpuUsage(cpu);
  // Neither the wait for a busy processor nor the collector's other threads count against it.
  answer[0] = Math.min(wall, 1000 * (used.user + used.system));
  move(fs.writeSync, 1, answer);
}
