# The plugin use of a batch: pf run create --file evaluations/plugins_run.yml --run NAME
$schema: https://azuremlschemas.azureedge.net/promptflow/latest/Run.schema.json
flow: eval_flow_plugins
data: cases.jsonl
column_mapping:
  plugins: optional:plugins
  usage: ${run.outputs.usage}
