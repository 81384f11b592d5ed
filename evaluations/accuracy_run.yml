# The accuracy of a batch: pf run create --file evaluations/accuracy_run.yml --run NAME
$schema: https://azuremlschemas.azureedge.net/promptflow/latest/Run.schema.json
flow: eval_flow_accuracy
data: cases.jsonl
column_mapping:
  groundtruth: ${data.groundtruth}
  prediction: ${run.outputs.text}
  status: ${run.outputs.status}
  figure: ${run.outputs.figure}
  table: ${run.outputs.table}
