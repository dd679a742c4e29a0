name: jitgate
description: Fail when HotSpot's machine code gets worse, with annotations and a job summary.
branding:
  icon: cpu
  color: orange

inputs:
  command:
    description: "`check` runs the cases; `merge` joins the JSON reports of shards."
    default: check
  base:
    description: Read the baselines from this git revision.
    default: ""
  against:
    description: Build and run this git revision, and compare with that.
    default: ""
  jdk:
    description: JDK folders or versions, one to a line. By default, JAVA_HOME.
    default: ""
  shard:
    description: I/N runs the I-th of N shares of the cases.
    default: ""
  cases:
    description: The cases to run, one to a line. By default, all.
    default: ""
  config:
    description: The jitgate.yml to use.
    default: ""
  reports:
    description: For `merge`, file patterns, one to a line. Each must match a report.
    default: ""
  cache:
    description: Whether to keep captures between runs and reuse them, `true` or `false`.
    default: "true"
  annotations:
    description: Whether to annotate the source, `true` or `false`.
    default: "true"
  summary:
    description: Whether to write the job summary, `true` or `false`.
    default: "true"
  working-directory:
    description: Where to run.
    default: .
  program:
    description: The jitgate to run. By default the one on PATH, or else one built from this action.
    default: ""

outputs:
  verdict:
    description: "`pass`, `fail` or `unknown`."
    value: ${{ steps.gate.outputs.verdict }}
  folder:
    description: The folder of the reports, such as jitgate.json, jitgate.md and jitgate.sarif.
    value: ${{ steps.gate.outputs.folder }}

runs:
  using: composite
  steps:
    # A cache cannot be changed, so each run saves its own and starts from the latest. Any other
    # job's may have some of this one's cases.
    - id: restore
      if: inputs.cache == 'true' && inputs.command == 'check'
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/jitgate-cache
        key: jitgate-${{ runner.arch }}-${{ github.job }}-${{ strategy.job-index }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: |
          jitgate-${{ runner.arch }}-${{ github.job }}-${{ strategy.job-index }}-
          jitgate-${{ runner.arch }}-
    # Inputs reach the script as variables, so no value is ever read as shell code.
    - id: gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_AGAINST: ${{ inputs.against }}
        INPUT_JDK: ${{ inputs.jdk }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_CASES: ${{ inputs.cases }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_REPORTS: ${{ inputs.reports }}
        INPUT_CACHE: ${{ inputs.cache }}
        INPUT_ANNOTATIONS: ${{ inputs.annotations }}
        INPUT_SUMMARY: ${{ inputs.summary }}
        INPUT_PROGRAM: ${{ inputs.program }}
      run: bash "$GITHUB_ACTION_PATH/action/gate.sh"
    - if: ${{ !cancelled() && steps.restore.outcome == 'success' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/jitgate-cache
        key: ${{ steps.restore.outputs.cache-primary-key }}
