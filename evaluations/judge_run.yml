# A model's judgement of a batch: pf run create --file evaluations/judge_run.yml --run NAME
$schema: https://azuremlschemas.azureedge.net/promptflow/latest/Run.schema.json
flow: eval_flow_judge
data: cases.jsonl
column_mapping:
  question: ${data.question}
  groundtruth: ${data.groundtruth}
  category: optional:category
  status: ${run.outputs.status}
  text: ${run.outputs.text}
  code: ${run.outputs.code}
  figure: ${run.outputs.figure}
