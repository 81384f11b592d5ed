$schema: https://azuremlschemas.azureedge.net/promptflow/latest/Flow.schema.json
display_name: askplot plugin use
description: Checks that the planner called the expected plugin functions, and measures what each answer cost.
inputs:
  plugins: {type: object, default: [dataframe-find_values]}
  usage: {type: object, default: {planner: kernel, plugin_calls: [{name: dataframe-find_values}]}}
outputs:
  score: {type: object, reference: "${line_process.output.score}"}
  reasons: {type: list, reference: "${line_process.output.reasons}"}
nodes:
- name: line_process
  type: python
  source: {type: code, path: line_process.py}
  inputs:
    plugins: ${inputs.plugins}
    usage: ${inputs.usage}
- name: aggregate
  type: python
  source: {type: code, path: aggregate.py}
  aggregation: true
  inputs:
    grades: ${line_process.output}
