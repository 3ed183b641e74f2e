using System;
using System.IO;
using Colony.Simulation;

namespace Colony.Game
{
    /// <summary>The colony being played and its save slot: the whole game, less the screen.</summary>
    public sealed class GameSession
    {
        /// <summary>Continues the slot's colony if it loads, and otherwise starts one from the seed.</summary>
        public GameSession(SaveSlot slot, int seed)
        {
            Slot = slot;
            NewGame(seed);
            if (slot.Exists) Load();
        }

        public event Action Changed;

        public SaveSlot Slot { get; set; }
        public ColonySimulation Simulation { get; private set; }

        /// <summary>How the last save or load went, until the player does something else.</summary>
        public string Notice { get; private set; }

        public void NewGame(int seed) => Play(ColonySimulation.NewGame(seed));

        public bool Save() => UseSlot(() => Slot.Write(Simulation.State), "Saved.", "Could not save.");

        /// <summary>A save that will not load is left as it is, and so is the colony being played.</summary>
        public bool Load() => UseSlot(() => Play(new ColonySimulation(Slot.Read())), "Loaded.", "Could not load the save.");

        private void Play(ColonySimulation simulation)
        {
            Simulation = simulation;
            simulation.Changed += () => Announce("");
            Announce("");
        }

        private bool UseSlot(Action action, string success, string failure)
        {
            try
            {
                action();
            }
            catch (Exception error) when (error is IOException or InvalidDataException or UnauthorizedAccessException)
            {
                Announce($"{failure} {error.Message}");
                return false;
            }
            Announce(success);
            return true;
        }

        private void Announce(string notice)
        {
            Notice = notice;
            Changed?.Invoke();
        }
    }
}
