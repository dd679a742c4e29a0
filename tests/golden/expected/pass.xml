<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jitgate" tests="5" failures="0" errors="0" time="0">
  <testsuite name="jitgate" tests="5" failures="0" errors="0" time="0" skipped="0">
    <testcase classname="com.acme.Mixer" name="gain(I)I" time="0"/>
    <testcase classname="com.acme.Mixer" name="level([II)I" time="0"/>
    <testcase classname="com.acme.Mixer" name="mix([I[I[I)V" time="0"/>
    <testcase classname="com.acme.Mixer" name="mute(I)I" time="0"/>
    <testcase classname="com.acme.Mixer" name="peak(II)I" time="0"/>
    <system-out>PASS: no change in the generated code.</system-out>
  </testsuite>
</testsuites>
