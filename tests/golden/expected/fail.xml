<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jitgate" tests="5" failures="2" errors="0" time="0">
  <testsuite name="jitgate" tests="5" failures="2" errors="0" time="0" skipped="0">
    <testcase classname="com.acme.Mixer" name="gain(I)I" time="0"/>
    <testcase classname="com.acme.Mixer" name="level([II)I" time="0">
      <failure type="new-allocation" message="dsp/src/main/java/com/acme/Mixer.java:13: int[][] is now allocated">dsp/src/main/java/com/acme/Mixer.java:13: regression: int[][] is now allocated [new-allocation]
 &gt;   13 |         last = java.util.Arrays.asList(table, null);
Why: it is inside Arrays.asList().
Why: Arrays.asList() is now called in hot code, where it adds an estimated 2.3 times the old work.
Why: the estimated work of level() grew from 3.7 to 27 cycles a call.
Fix: Call Arrays.asList() less often, or do by hand the little that is needed of it.

dsp/src/main/java/com/acme/Mixer.java:13: regression: ArrayList is now allocated [new-allocation]
 &gt;   13 |         last = java.util.Arrays.asList(table, null);
Why: int[][] is now allocated.
Why: it is inside Arrays.asList().
Fix: Call Arrays.asList() less often, or do by hand the little that is needed of it.

dsp/src/main/java/com/acme/Mixer.java:13: warning: the code that runs grew from 17 to 112 instructions [code-growth]
Why: the method grew from 8 to 26 bytes of bytecode.
Fix: Move rare paths into methods of their own.

@@ the code around it @@
+    mov r0d, 2
+    mov r1, klass(int[][])
+    mov r2, [slot0]
+&gt;   call new_array
+    mov r2, r3
+    jmp elsewhere

@@ the code around it @@
+    mov r0, klass(java.util.Arrays$ArrayList)
+&gt;   call new_instance
+    mov r1, r2
+    jmp elsewhere</failure>
    </testcase>
    <testcase classname="com.acme.Mixer" name="mix([I[I[I)V" time="0">
      <failure type="lost-vectorization" message="dsp/src/main/java/com/acme/Mixer.java:8: the loop at line 7 is no longer vectorized; it used 256-bit vectors">dsp/src/main/java/com/acme/Mixer.java:8: regression: the loop at line 7 is no longer vectorized; it used 256-bit vectors [lost-vectorization]
      7 |         for (int i = 1; i &lt; out.length; i++) {
-       |             out[i] = left[i] + right[i];
+&gt;    8 |             out[i] = left[i] + right[i] + (out[i - 1] &gt;&gt; 1);
      9 |         }
Why: each iteration uses the value that an earlier one stored (line 8), so they cannot run side by side.
Why: the estimated work of mix() grew from 34 to 280 cycles a call.
Fix: Move what stands in the way to a loop of its own.

@@ main loop, 8 × unrolled (before: main loop, 16 × unrolled, 256-bit) @@
-  L13: main loop, 16 × unrolled, 256-bit
-    mov r0d, r1d
-    vmovdqu ymm0, [r2+r0*4+16]
-    vpaddd ymm0, ymm0, [r3+r0*4+16]
-    vmovdqu [r4+r0*4+16], ymm0
-    vmovdqu ymm0, [r2+r0*4+48]
-    vpaddd ymm0, ymm0, [r3+r0*4+48]
-    vmovdqu [r4+r0*4+48], ymm0
-    lea r1d, [r0+16]
+  L13: main loop, 8 × unrolled
+    mov r0d, [r1+r2*4+16]
+    add r0d, [r3+r2*4+16]
+    mov r4d, [r5+r2*4+12]
+    sar r4d, 1
+    add r4d, r0d
+    mov [r5+r2*4+16], r4d
+    mov r0d, [r1+r2*4+20]
+    add r0d, [r3+r2*4+20]
@@ ... 6 more like the last 5 instructions @@
+    sar r0d, 1
+    add r4d, r0d
+    mov [r5+r2*4+44], r4d
+    add r2d, 8
     cmp r2d, r6d
     jl L13</failure>
    </testcase>
    <testcase classname="com.acme.Mixer" name="mute(I)I" time="0"/>
    <testcase classname="com.acme.Mixer" name="peak(II)I" time="0">
      <system-out>dsp/src/main/java/com/acme/Mixer.java:18: improvement: int[] is no longer allocated [new-allocation]

dsp/src/main/java/com/acme/Mixer.java:18: improvement: the code that runs shrank from 88 to 14 instructions [code-growth]</system-out>
    </testcase>
  </testsuite>
</testsuites>
