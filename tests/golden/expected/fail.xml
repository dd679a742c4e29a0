<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jitgate" tests="5" failures="2" errors="0" time="0">
  <testsuite name="jitgate" tests="5" failures="2" errors="0" time="0" skipped="0">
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
     sub sp, 32
     cmp dword [thread.f0], guard
     jne elsewhere
+    mov [slot0], r0d
+    mov [slot1], r1
+    mov r2, [thread.f1]
+    mov r3, r2
+    add r3, 24
+    cmp r3, [thread.f2]
+&gt;   jae new_array
+    mov [thread.f1], r3
+    prefetchnta [r3+256]
+    mov qword [r2], 1
@@ ... 41 more instructions @@
     mov r3d, [r3+12]
     mov r6d, [slot0]
@@ ... 2 instructions, unchanged but for registers @@

@@ the code around it @@
     sub sp, 32
     cmp dword [thread.f0], guard
     jne elsewhere
+    mov [slot0], r0d
+    mov [slot1], r1
+    mov r2, [thread.f1]
+    mov r3, r2
+    add r3, 24
+    cmp r3, [thread.f2]
+    jae new_array
+    mov [thread.f1], r3
+    prefetchnta [r3+256]
+    mov qword [r2], 1
@@ ... 9 more instructions @@
+    mov r6, r5
+    shr r6, 3
+    mov [r2+16], r6d
+    cmp r3, [thread.f2]
+&gt;   jae new_instance
+    mov [thread.f1], r3
@@ ... 26 more instructions @@
     mov r3d, [r3+12]
     mov r6d, [slot0]
@@ ... 2 instructions, unchanged but for registers @@</failure>
    </testcase>
    <testcase classname="com.acme.Mixer" name="peak(II)I" time="0">
      <system-out>dsp/src/main/java/com/acme/Mixer.java:18: improvement: int[] is no longer allocated [new-allocation]
 &gt;   18 |         int[] pair = {a, b};

dsp/src/main/java/com/acme/Mixer.java:18: improvement: the code that runs shrank from 88 to 14 instructions [code-growth]</system-out>
    </testcase>
    <testcase classname="com.acme.Mixer" name="gain(I)I" time="0"/>
    <testcase classname="com.acme.Mixer" name="mute(I)I" time="0"/>
    <system-out>FAIL: 2 regressions in the generated code.
      Worst first  Est. work  Where          What changed
  1.  regression       +740%  Mixer.java:8   Mixer::mix: the loop at line 7 is no longer vectorized; it used 256-bit vectors
  2.  regression       +650%  Mixer.java:13  Mixer::level: int[][] is now allocated
  3.  improvement             Mixer.java:18  Mixer::peak: int[] is no longer allocated</system-out>
  </testsuite>
</testsuites>
