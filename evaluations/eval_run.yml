# The rubric score of a batch: pf run create --file evaluations/eval_run.yml --run NAME
$schema: https://azuremlschemas.azureedge.net/promptflow/latest/Run.schema.json
flow: eval_flow
data: cases.jsonl
column_mapping:
  question: ${data.question}
  groundtruth: ${data.groundtruth}
  category: optional:category
  chart: optional:chart
  data: optional:data
  status: ${run.outputs.status}
  text: ${run.outputs.text}
  plan: ${run.outputs.plan}
  code: ${run.outputs.code}
