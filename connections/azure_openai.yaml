# pf connection create --file connections/azure_openai.yaml \
#     --set api_key="$AZURE_OPENAI_API_KEY" api_base="$AZURE_OPENAI_ENDPOINT"
# For Microsoft Entra ID in place of a key, replace the api_key line with `auth_mode: meid_token`.
# The flow's `model` input is then the deployment's name.
name: askplot_azure
type: azure_open_ai
api_key: "<user-input>"
api_base: https://YOUR-RESOURCE.openai.azure.com
api_type: azure
api_version: "2025-04-01-preview"  # or v1
