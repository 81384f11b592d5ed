$schema: https://azuremlschemas.azureedge.net/promptflow/latest/Flow.schema.json
display_name: askplot summary
description: A batch's questions and answers in words, narrow enough for `pf run show-details`.
inputs:
  question: {type: string, default: ""}
  text: {type: string, default: ""}
  status: {type: string, default: answer}
outputs: {}
nodes:
- name: count
  type: python
  source: {type: code, path: count.py}
  aggregation: true
  inputs:
    statuses: ${inputs.status}
