// Runs before each test file. Files share a process, because loading Vitest and the libraries again took longer than most
// of them. Each still gets its own copy of the helpers and sources, and the environment that the process started with.
import { vi } from "vitest";

vi.unstubAllEnvs();
vi.restoreAllMocks();
vi.resetModules();
