<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jitgate" tests="3" failures="0" errors="1" time="0">
  <testsuite name="jitgate [mixer, JDK 21]" tests="1" failures="0" errors="0" time="0" skipped="0">
    <testcase classname="com.acme.Mixer" name="mix([I[I[I)V [mixer, JDK 21]" time="0"/>
    <system-out>COULD NOT TELL: not everything could be checked.</system-out>
  </testsuite>
  <testsuite name="jitgate [vectors, JDK 21]" tests="1" failures="0" errors="0" time="0" skipped="1">
    <testcase classname="jitgate" name="case [vectors, JDK 21]" time="0">
      <skipped message="skipped: it needs JDK 25 or later">skipped: it needs JDK 25 or later</skipped>
    </testcase>
    <system-out>skipped: it needs JDK 25 or later</system-out>
  </testsuite>
  <testsuite name="jitgate run" tests="1" failures="0" errors="1" time="0" skipped="0">
    <testcase classname="jitgate" name="case codec, JDK 21.0.10" time="0">
      <error type="not-checked" message="Not checked (case codec, JDK 21.0.10): the workload exited with status 1. Its output ends:">Not checked (case codec, JDK 21.0.10): the workload exited with status 1. Its output ends:
Exception in thread &quot;main&quot; java.lang.IllegalStateException
    at com.acme.Codec.&lt;init&gt;(Codec.java:9)</error>
    </testcase>
  </testsuite>
</testsuites>
