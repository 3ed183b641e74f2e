using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace SelfTest
{
    public class Frames
    {
        [UnityTest]
        public IEnumerator Advance()
        {
            var first = Time.frameCount;
            yield return null;
            Assert.Greater(Time.frameCount, first);
        }
    }
}
