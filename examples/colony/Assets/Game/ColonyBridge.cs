using Colony.Simulation;
using Playproof;

namespace Colony.Game
{
    /// <summary>What Playproof may do and see. It goes through the session and the gateway, as the screen does.</summary>
    internal static class ColonyBridge
    {
        /// <summary>Set by the real boot, or else by the headless one.</summary>
        public static GameSession Session { get; set; }

        [GameState("world", "The whole colony.")]
        private static ColonyState World => Session.Simulation.State;

        [GameState("outcome", "How the game stands.")]
        private static Outcome Standing => Session.Simulation.Outcome;

        [GamePredicate("game_ready", "A colony is being played, and a saved one has been loaded.")]
        private static bool IsReady => Session != null;

        [GamePredicate("game_over", "The colony was rescued or lost.")]
        private static bool IsOver => Standing != Outcome.Playing;

        [HeadlessBoot]
        private static void Boot() => Session = new GameSession(SaveSlot.ForProfile("player"), seed: 0);

        [GameTick]
        private static void EndDay() => Require(Session.Simulation.EndDay());

        [GameCommand("new", "Starts a colony in that profile.")]
        private static void NewGame(int seed, string profile = "player")
        {
            Session.Slot = SaveSlot.ForProfile(profile);
            Session.NewGame(seed);
        }

        [GameCommand("build", "Starts a building, such as farm or sawpit.")]
        private static void Build(string kind) => Require(Session.Simulation.Build(kind));

        [GameCommand("research", "Starts a study, such as nets or masonry.")]
        private static void Research(string technology) => Require(Session.Simulation.Research(technology));

        [GameCommand("demolish", "Removes the building with that id.")]
        private static void Demolish(int id) => Require(Session.Simulation.Demolish(id));

        [GameCommand("save", "Saves to the present profile.")]
        private static void Save()
        {
            if (Session.Save()) Bridge.SaveFinished();
            else Bridge.Refuse(Session.Notice);
        }

        [GameCommand("load", "Loads that profile.")]
        private static void Load(string profile = "player")
        {
            Session.Slot = SaveSlot.ForProfile(profile);
            if (!Session.Load()) Bridge.Refuse(Session.Notice);
        }

        private static void Require(Refusal refusal)
        {
            if (refusal != Refusal.None) Bridge.Refuse($"The colony refused: {refusal}.");
        }
    }
}
