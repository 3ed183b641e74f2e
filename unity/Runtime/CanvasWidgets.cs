#if PLAYPROOF_UGUI
#nullable enable
using System.Collections.Generic;
using System.Linq;
using Playproof.Core.Game;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Playproof.Runtime
{
    /// <summary>The elements of uGUI and TextMesh Pro. A click takes a pointer's way: the raycast, then down, up and click.</summary>
    internal static class CanvasWidgets
    {
        public static IEnumerable<Widget> Find() =>
            from graphic in UnityHost.InScenes<Graphic>(typeof(Graphic))
            where IsVisible(graphic)
            let receiver = ExecuteEvents.GetEventHandler<IPointerClickHandler>(graphic.gameObject)
            let text = graphic.GetType().GetProperty("text")?.GetValue(graphic) as string
            where receiver != null || !string.IsNullOrEmpty(text)
            // A button and its caption are one.
            group (Graphic: graphic, Text: text) by receiver != null ? receiver : graphic.gameObject into parts
            select new Widget
            {
                Path = UnityHost.PathOf(parts.Key.transform),
                Text = string.Join(" ", parts.Select(part => part.Text).Where(text => !string.IsNullOrEmpty(text))),
                Click = () => Click(parts.Key, parts.First().Graphic),
            };

        private static bool IsVisible(Graphic graphic) =>
            graphic.isActiveAndEnabled && graphic.canvas != null && graphic.canvas.isActiveAndEnabled
            && !graphic.canvasRenderer.cull && graphic.canvasRenderer.GetInheritedAlpha() > 0
            && (graphic.color.a > 0 || graphic.raycastTarget && graphic is Image)
            && new Rect(0, 0, Screen.width, Screen.height).Contains(CentreOf(graphic));

        private static Vector2 CentreOf(Graphic graphic)
        {
            var canvas = graphic.canvas.rootCanvas;
            var camera = canvas.renderMode == RenderMode.ScreenSpaceOverlay ? null
                : canvas.worldCamera == null && canvas.renderMode == RenderMode.WorldSpace ? Camera.main
                : canvas.worldCamera;
            return RectTransformUtility.WorldToScreenPoint(camera, graphic.rectTransform.TransformPoint(graphic.rectTransform.rect.center));
        }

        private static string? Click(GameObject target, Graphic part)
        {
            if (EventSystem.current == null) return "The scene has no EventSystem.";
            if (target.TryGetComponent<Selectable>(out var selectable) && !selectable.IsInteractable()) return "It is not interactable.";
            var pointer = new PointerEventData(EventSystem.current) { position = CentreOf(part), button = PointerEventData.InputButton.Left, clickCount = 1 };
            var hits = new List<RaycastResult>();
            EventSystem.current.RaycastAll(pointer, hits);
            if (hits.Count == 0) return "No raycast reaches it.";
            var hit = hits[0].gameObject;
            if (ExecuteEvents.GetEventHandler<IPointerClickHandler>(hit) != target)
            {
                return hit.transform.IsChildOf(target.transform) ? "It takes no clicks." : $"It is covered by {UnityHost.PathOf(hit.transform)}.";
            }
            (pointer.pressPosition, pointer.pointerCurrentRaycast, pointer.pointerPressRaycast, pointer.eligibleForClick) = (pointer.position, hits[0], hits[0], true);
            var pressed = ExecuteEvents.ExecuteHierarchy(hit, pointer, ExecuteEvents.pointerDownHandler);
            pointer.pointerPress = pressed != null ? pressed : target;
            ExecuteEvents.Execute(pointer.pointerPress, pointer, ExecuteEvents.pointerUpHandler);
            ExecuteEvents.Execute(target, pointer, ExecuteEvents.pointerClickHandler);
            return null;
        }
    }
}
#endif
