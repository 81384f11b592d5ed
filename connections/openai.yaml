# pf connection create --file connections/openai.yaml --set api_key="$OPENAI_API_KEY"
name: askplot_openai
type: open_ai
api_key: "<user-input>"
