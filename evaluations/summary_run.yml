# A batch in words: pf run create --file evaluations/summary_run.yml --run NAME --name words
# and then:         pf run show-details --name words
$schema: https://azuremlschemas.azureedge.net/promptflow/latest/Run.schema.json
flow: summary_flow
column_mapping:
  question: ${run.outputs.question}
  text: ${run.outputs.text}
  status: ${run.outputs.status}
