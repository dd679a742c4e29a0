cases:
  - name: sample
    source: Sample.java
    methods: ["Sample::add", "Sample::mixed"]
