import { expect, test } from "vitest";
import { runSmoke, startGame } from "../../dist/node/index.js";
import { makeLab, problemOf, startLab } from "../game/lab.js";

// The real bridge and session, around a stand-in for ClientSim.

test("a scenario tests joining, ownership and persistence", async () => {
  const game = await startLab({ bug: "world" });
  await game.cmd('vrchat.join "Ann B"');
  await game.cmd('vrchat.set_owner Ball "Ann B"');
  expect(await game.state("vrchat.owners")).toEqual({
    Ball: "Ann B",
    Counter: "Local",
    Synced: "Local",
    "A/Twin": "Local",
    "B/Twin": "Local",
  });
  await game.cmd('vrchat.leave "Ann B"', { until: "vrchat.owners[Ball] == Local" });
  expect(await game.state("vrchat.players")).toMatchObject([{ Id: 1, Name: "Local", IsLocal: true, IsMaster: true }]);

  await game.cmd("vrchat.send Counter _interact");
  for (const entry of ["name Ann", "share 0.5", "done true", "agent 007", "id 12345678901", "code '\"7\"'"])
    await game.cmd(`vrchat.set_data ${entry}`);
  expect((await game.cmd("vrchat.get Counter isFull")).value).toEqual({ Value: false });
  await game.restart();
  expect(await game.state("vrchat.data")).toEqual({
    clicks: 1,
    name: "Ann",
    share: 0.5,
    done: true,
    agent: "007",
    id: "12345678901",
    code: "7",
  });

  await game.cmd("vrchat.end");
  expect((await game.attempt.state("vrchat.master")).status).toBe("unavailable");
  await game.cmd("vrchat.delete_saves");
  await game.cmd("vrchat.start false");
  expect(await Promise.all(["master", "local", "data"].map((key) => game.state(`vrchat.${key}`)))).toEqual([
    "Host",
    "Local",
    {},
  ]);

  for (const [line, status, reason] of [
    ["vrchat.start", "failed", "already running"],
    ["vrchat.join Host", "failed", "Host is already here."],
    ['vrchat.join " "', "failed", "needs a name"],
    ["vrchat.leave Bob", "failed", "Here are: Host, Local."],
    ["vrchat.leave Local", "failed", "by ending the session"],
    ["vrchat.delete_saves", "failed", "End the session first."],
    ["vrchat.set_owner Twin Host", "invalid", "A/Twin, B/Twin"],
    ["vrchat.set_owner all Host", "invalid", "No object"],
    ["vrchat.send Ball _interact", "invalid", "takes the event _interact"],
    ["vrchat.get Counter cuont", "invalid", "has the variable cuont"],
  ]) {
    const failReason = expect.stringContaining(reason);
    expect([line, await game.attempt.cmd(line)]).toMatchObject([line, { status, failReason, stackTrace: undefined }]);
  }
});

test("a world with a wrong setting does not start, and names it", async () => {
  const { message } = await problemOf(startGame({ project: await makeLab({ bug: "misconfigured-world" }) }));
  expect(message).toContain("Setup Layers for VRChat");
});

test("save-load proves that PlayerData survives a restart", async () => {
  const smoke = {
    state: "vrchat.data",
    newGame: ["vrchat.end", "vrchat.delete_saves", "vrchat.start"],
    play: "vrchat.send Counter _interact",
    save: ["vrchat.end", "vrchat.start"],
    load: undefined,
  };
  expect(await runSmoke("save-load", { project: await makeLab({ bug: "world", smoke }) })).toMatchObject({
    outcome: "passed",
    problems: [],
  });
});
