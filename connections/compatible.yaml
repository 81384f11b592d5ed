# Any server that speaks OpenAI's chat protocol with function calling. As it stands, this is a local Ollama:
#   pf connection create --file connections/compatible.yaml
# For a hosted one, such as Groq:
#   pf connection create --file connections/compatible.yaml \
#       --set base_url=https://api.groq.com/openai/v1 api_key="$GROQ_API_KEY"
name: askplot_compatible
type: open_ai
api_key: unused
base_url: http://localhost:11434/v1
