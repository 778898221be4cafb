import type { Session } from "../session.ts";
export class ModelStage {
  constructor(_: Session) {}
  thumbnail(..._: unknown[]): Promise<never> {
    return Promise.reject(new Error("x"));
  }
  async show(..._: unknown[]): Promise<void> {}
}
