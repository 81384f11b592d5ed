$schema: https://azuremlschemas.azureedge.net/promptflow/latest/Flow.schema.json
description: A question and a table in; a checked Plotly chart, its numbers and its code out.
environment:
  python_requirements_txt: requirements.txt
environment_variables:
  PF_DISABLE_TRACING: "false"  # Prompt Flow counts tokens only while it traces
# To carry the project's plugins into a run's snapshot, a build or an upload:
# additional_includes: [../../plugins]
inputs:
  question:
    type: string
    default: top 5 states by number of workers
    is_chat_input: true
  data:
    type: object
    default: ""
    description: A file, a folder or a JSON list of them. Empty for the sample tables.
  chat_history:
    type: list
    default: []
    is_chat_history: true
  model:
    type: string
    default: ""
    description: A model's name. Empty for ASKPLOT_MODEL, or else the embedded planner.
outputs:
  id: {type: string, reference: "${execution.output.id}"}
  question: {type: string, reference: "${execution.output.question}"}
  status: {type: string, reference: "${execution.output.status}"}
  text: {type: string, reference: "${execution.output.text}", is_chat_output: true}
  reading: {type: string, reference: "${execution.output.reading}"}
  figure: {type: object, reference: "${execution.output.figure}"}
  table: {type: list, reference: "${execution.output.table}"}
  code: {type: string, reference: "${execution.output.code}"}
  plan: {type: object, reference: "${execution.output.plan}"}
  notes: {type: list, reference: "${execution.output.notes}"}
  choices: {type: list, reference: "${execution.output.choices}"}
  lessons: {type: list, reference: "${execution.output.lessons}"}
  sources: {type: list, reference: "${execution.output.sources}"}
  usage: {type: object, reference: "${execution.output.usage}"}
nodes:
- name: table_retrieval
  type: python
  source: {type: code, path: table_retrieval.py}
  inputs:
    question: ${inputs.question}
    data: ${inputs.data}
- name: style_retrieval
  type: python
  source: {type: code, path: style_retrieval.py}
  inputs:
    tables: ${table_retrieval.output}
- name: planner
  use_variants: true
- name: code_generation
  type: python
  source: {type: code, path: code_generation.py}
  inputs:
    planned: ${planner.output}
- name: execution
  type: python
  source: {type: code, path: execution.py}
  inputs:
    coded: ${code_generation.output}
node_variants:
  planner:
    default_variant_id: baseline
    variants:
      baseline:
        node:
          type: python
          source: {type: code, path: planner.py}
          inputs:
            # connection: askplot_openai
            tables: ${table_retrieval.output}
            style: ${style_retrieval.output}
            chat_history: ${inputs.chat_history}
            model: ${inputs.model}
            prompt: prompt.yaml
      tuned:
        node:
          type: python
          source: {type: code, path: planner.py}
          inputs:
            # connection: askplot_openai
            tables: ${table_retrieval.output}
            style: ${style_retrieval.output}
            chat_history: ${inputs.chat_history}
            model: ${inputs.model}
            prompt: tuned_prompt.yaml
