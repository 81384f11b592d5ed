$schema: https://azuremlschemas.azureedge.net/promptflow/latest/Flow.schema.json
display_name: askplot accuracy
description: Compares what each answer draws or says with the truth.
inputs:
  groundtruth: {type: object, default: 1250}
  # The answer's text, a number, a Plotly figure or a whole answer.
  prediction: {type: object, default: "The total is 1,250."}
  status: {type: string, default: answer}
  figure: {type: object, default: {}}
  table: {type: object, default: []}
outputs:
  verdict: {type: string, reference: "${line_process.output.verdict}"}
  reasons: {type: list, reference: "${line_process.output.reasons}"}
nodes:
- name: line_process
  type: python
  source: {type: code, path: line_process.py}
  inputs:
    groundtruth: ${inputs.groundtruth}
    prediction: ${inputs.prediction}
    status: ${inputs.status}
    figure: ${inputs.figure}
    table: ${inputs.table}
- name: aggregate
  type: python
  source: {type: code, path: aggregate.py}
  aggregation: true
  inputs:
    grades: ${line_process.output}
