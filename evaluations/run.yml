# The batch: pf run create --file evaluations/run.yml --name NAME
$schema: https://azuremlschemas.azureedge.net/promptflow/latest/Run.schema.json
flow: ../flows/viz_flow
data: cases.jsonl
column_mapping:
  question: ${data.question}
  # Unlike ${data.FIELD}, these let the cases leave a field out.
  data: optional:data
  chat_history: ["optional:history"]
