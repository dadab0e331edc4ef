const MODULUS = 2_147_483_647;
const MULTIPLIER = 48_271;

/** Seeded draws from Park and Miller's generator, whose products stay exact in a double. */
export class Uniforms {
  constructor(private state: number) {}

  /** Strictly between 0 and 1. */
  uniform(): number {
    this.state = (this.state * MULTIPLIER) % MODULUS;
    return this.state / MODULUS;
  }
}
