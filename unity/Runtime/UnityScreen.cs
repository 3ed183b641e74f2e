#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using Playproof.Core.Game;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Playproof.Runtime
{
    internal sealed class UnityScreen : IGameScreen
    {
        public IEnumerable<Widget> Widgets
        {
            get
            {
                var widgets = new List<Widget>();
#if PLAYPROOF_UGUI
                widgets.AddRange(CanvasWidgets.Find());
#endif
#if PLAYPROOF_TOOLKIT
                widgets.AddRange(ToolkitWidgets.Find());
#endif
                return widgets;
            }
        }

        public void Capture(string view, Action<byte[]> captured, Action<string> failed)
        {
            if (view == View.Game) BridgeRunner.Instance!.StartCoroutine(CaptureGame(captured));
#if UNITY_EDITOR
            else if (UnityEditor.SceneView.lastActiveSceneView is { } scene && scene != null) captured(Render(scene.camera));
#endif
            else failed("No Scene view is open.");
        }

        private static IEnumerator CaptureGame(Action<byte[]> captured)
        {
            yield return new WaitForEndOfFrame();
            captured(Encode(ScreenCapture.CaptureScreenshotAsTexture()));
        }

        private static byte[] Encode(Texture2D picture)
        {
            var png = picture.EncodeToPNG();
            Object.Destroy(picture);
            return png;
        }

#if UNITY_EDITOR
        private static byte[] Render(Camera camera)
        {
            var (ownTarget, active) = (camera.targetTexture, RenderTexture.active);
            var target = RenderTexture.GetTemporary(camera.pixelWidth, camera.pixelHeight, 24);
            try
            {
                camera.targetTexture = target;
                camera.Render();
                RenderTexture.active = target;
                var picture = new Texture2D(target.width, target.height, TextureFormat.RGB24, false);
                picture.ReadPixels(new Rect(0, 0, target.width, target.height), 0, 0);
                return Encode(picture);
            }
            finally
            {
                (camera.targetTexture, RenderTexture.active) = (ownTarget, active);
                RenderTexture.ReleaseTemporary(target);
            }
        }
#endif
    }
}
