$schema: https://azuremlschemas.azureedge.net/promptflow/latest/Flow.schema.json
display_name: askplot rubric
description: Runs each answer's code, and scores the figure that it draws out of 19.
inputs:
  # From the case. The `object` inputs also take a list, or a blank.
  question: {type: string, default: Population of France and Spain in 2007}
  groundtruth: {type: object, default: {rows: [[France, 61083916], [Spain, 40448191]]}}
  category: {type: object, default: general}
  chart: {type: object, default: []}
  data: {type: object, default: []}
  # From the answer.
  status: {type: string, default: chart}
  text: {type: string, default: ""}
  plan: {type: object, default: {}}
  code:
    type: object
    default: |
      import plotly.express as px
      rows = gapminder.query("year == 2007 and country in ['France', 'Spain']")
      fig = px.bar(rows, x="country", y="pop")
outputs:
  score: {type: int, reference: "${line_process.output.score}"}
  lost: {type: list, reference: "${line_process.output.lost}"}
  reasons: {type: list, reference: "${line_process.output.reasons}"}
nodes:
- name: line_process
  type: python
  source: {type: code, path: line_process.py}
  inputs:
    question: ${inputs.question}
    groundtruth: ${inputs.groundtruth}
    category: ${inputs.category}
    chart: ${inputs.chart}
    data: ${inputs.data}
    status: ${inputs.status}
    text: ${inputs.text}
    plan: ${inputs.plan}
    code: ${inputs.code}
- name: aggregate
  type: python
  source: {type: code, path: aggregate.py}
  aggregation: true
  inputs:
    grades: ${line_process.output}
