using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Playproof.Runtime;
using UnityEngine.Events;

namespace UnityEngine;

public partial class Application
{
    public delegate void AdvertisingIdentifierCallback(string advertisingId, bool trackingEnabled, string errorMsg);
    public delegate void LowMemoryCallback();
    public delegate void MemoryUsageChangedCallback(in ApplicationMemoryUsageChange usage);

#pragma warning disable CS0067 // Nothing that an Edit Mode test can do here raises these.
    public static event Action<string> deepLinkActivated;
    public static event Action<bool> focusChanged;
    public static event LowMemoryCallback lowMemory;
    public static event MemoryUsageChangedCallback memoryUsageChanged;
    public static event UnityAction onBeforeRender;
    public static event Action quitting;
    public static event Action unloading;
    public static event Func<bool> wantsToQuit;
#pragma warning restore CS0067

    private static int frameRate = -1;
    private static bool? runsInBackground;

    public static bool isEditor => true;
    public static bool isPlayer => false;
    public static bool isPlaying => MainThread.Get(Host.IsPlaying);
    public static bool isMobilePlatform => false;
    public static bool isConsolePlatform => false;

    public static RuntimePlatform platform =>
        RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? RuntimePlatform.WindowsEditor
        : RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? RuntimePlatform.OSXEditor
        : RuntimePlatform.LinuxEditor;

    public static string unityVersion => Known(Host.UnityVersionText);
    public static string companyName => Known(MainThread.Get(Host.CompanyName));
    public static string productName => Known(MainThread.Get(Host.ProductName));
    public static string version => Known(MainThread.Get(Host.ProductVersion));

    public static string dataPath => Host.UnityVersion.Major < 2022 ? MainThread.Get(Assets()) : Assets();
    public static string streamingAssetsPath => Assets() + "/StreamingAssets";
    public static string persistentDataPath => MainThread.Get(Sandbox.ProductFolder("Persistent"));
    public static string temporaryCachePath => MainThread.Get(Sandbox.ProductFolder("Cache"));

    public static int targetFrameRate
    {
        get => MainThread.Get(frameRate);
        set => frameRate = MainThread.Set(value);
    }

    public static bool runInBackground
    {
        get => MainThread.Get(runsInBackground) ?? throw Needs();
        set => runsInBackground = MainThread.Set(value);
    }

    /// <summary>The Editor ignores a request to quit.</summary>
    public static void Quit(int exitCode) => MainThread.Require(nameof(Quit));
    public static void Quit() => Quit(0);

    internal static void RaiseQuitting()
    {
        try
        {
            quitting?.Invoke();
        }
        catch (Exception error)
        {
            Debug.LogException(error);
        }
    }

    private static string Known(string setting, [CallerMemberName] string member = "") => setting.Length > 0 ? setting : throw Needs(member);

    /// <summary>A bare package has no Assets folder; in Unity it would see that of some other project.</summary>
    private static string Assets([CallerMemberName] string member = "")
    {
        string assets = Path.Combine(Host.ProjectRoot, "Assets");
        return Directory.Exists(assets) ? assets.Replace(Path.DirectorySeparatorChar, '/') : throw Needs(member);
    }
}
