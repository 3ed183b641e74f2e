#if PLAYPROOF_TOOLKIT
#nullable enable
using System.Collections.Generic;
using System.Linq;
using Playproof.Core.Game;
using UnityEngine;
using UnityEngine.UIElements;

namespace Playproof.Runtime
{
    /// <summary>The elements of UI Toolkit. A click takes a pointer's way: the panel's pick, then down and up.</summary>
    internal static class ToolkitWidgets
    {
        public static IEnumerable<Widget> Find() =>
            UnityHost.InScenes<UIDocument>(typeof(UIDocument)).Select(document => document.rootVisualElement?.panel).Where(panel => panel != null).Distinct()
                .SelectMany(panel => Within(panel!.visualTree, ""));

        private static IEnumerable<Widget> Within(VisualElement parent, string parentPath)
        {
            foreach (var element in parent.hierarchy.Children().Where(each => each.resolvedStyle.display != DisplayStyle.None && each.resolvedStyle.opacity > 0))
            {
                var path = string.IsNullOrEmpty(element.name) ? parentPath : $"{parentPath}/{element.name}".TrimStart('/');
                var text = (element as TextElement)?.text ?? "";
                var isShown = element.visible && element.worldBound.height > 0 && element.panel.visualTree.worldBound.Contains(element.worldBound.center);
                if (isShown && (text != "" || element is Button or Toggle))
                {
                    yield return new Widget { Path = path == parentPath ? $"{path}/{element.GetType().Name}" : path, Text = text, Click = () => Click(element) };
                }
                foreach (var widget in Within(element, path)) yield return widget;
            }
        }

        private static string? Click(VisualElement element)
        {
            if (!element.enabledInHierarchy) return "It is disabled.";
            var (panel, centre) = (element.panel, element.worldBound.center);
            var hit = panel.Pick(centre);
            if (hit != element && (hit == null || !element.Contains(hit))) return hit == null ? "It takes no clicks." : $"It is covered by {hit}.";
            using (var down = PointerDownEvent.GetPooled(new Event { type = EventType.MouseDown, mousePosition = centre, clickCount = 1 })) panel.visualTree.SendEvent(down);
            using (var up = PointerUpEvent.GetPooled(new Event { type = EventType.MouseUp, mousePosition = centre, clickCount = 1 })) panel.visualTree.SendEvent(up);
            return null;
        }
    }
}
#endif
