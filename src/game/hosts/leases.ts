/** Something that several games of one project share. The first to ask makes it, and the last to leave ends it. */
export class Leases<Shared> {
  private readonly held = new Map<string, { shared: Promise<Shared>; users: number }>();

  constructor(private readonly end: (shared: Shared) => Promise<unknown>) {}

  async take(key: string, make: () => Promise<Shared>): Promise<{ shared: Shared; leave(): Promise<void> }> {
    const lease = this.held.get(key) ?? { shared: make(), users: 0 };
    this.held.set(key, lease);
    lease.users++;
    const isLast = () => --lease.users === 0 && this.held.delete(key);
    const shared = await lease.shared.catch((error: unknown) => {
      isLast();
      throw error;
    });
    return { shared, leave: async () => void (isLast() && (await this.end(shared))) };
  }
}
