$schema: https://azuremlschemas.azureedge.net/promptflow/latest/Flow.schema.json
display_name: askplot judge
description: A model's score and commentary on the rubric's nine attributes.
inputs:
  # From the case.
  question: {type: string, default: Sales by region}
  groundtruth: {type: object, default: {rows: [[East, 3], [West, 5]]}}
  category: {type: object, default: general}
  # From the answer.
  status: {type: string, default: chart}
  text: {type: string, default: West sold the most.}
  code: {type: object, default: ""}
  figure: {type: object, default: {data: [{type: bar, x: [East, West], "y": [3, 5]}]}}
outputs:
  score: {type: int, reference: "${line_process.output.score}"}
  lost: {type: list, reference: "${line_process.output.lost}"}
  reasons: {type: list, reference: "${line_process.output.reasons}"}
nodes:
- name: brief
  type: python
  source: {type: code, path: brief.py}
  inputs:
    question: ${inputs.question}
    groundtruth: ${inputs.groundtruth}
    category: ${inputs.category}
    status: ${inputs.status}
    text: ${inputs.text}
    code: ${inputs.code}
    figure: ${inputs.figure}
- name: judge
  type: llm
  source: {type: code, path: judge.jinja2}
  api: chat
  connection: askplot_openai
  inputs:
    model: gpt-4o-mini  # for an OpenAI connection
    deployment_name: gpt-4o-mini  # for an Azure one
    brief: ${brief.output.text}
  activate: {when: "${brief.output.needed}", is: true}
- name: line_process
  type: python
  source: {type: code, path: line_process.py}
  inputs:
    brief: ${brief.output}
    reply: ${judge.output}
- name: aggregate
  type: python
  source: {type: code, path: aggregate.py}
  aggregation: true
  inputs:
    grades: ${line_process.output}
