$schema: https://azuremlschemas.azureedge.net/latest/managedOnlineDeployment.schema.json
name: blue
endpoint_name: askplot
environment:
  image: YOUR_REGISTRY.azurecr.io/askplot:latest  # built from deploy/Dockerfile
  inference_config:
    liveness_route: {path: /health, port: 8080}
    readiness_route: {path: /health, port: 8080}
    scoring_route: {path: /score, port: 8080}
instance_type: Standard_DS3_v2
instance_count: 1
request_settings:
  request_timeout_ms: 180000  # the default, 5 seconds, is less than one model call may take
  max_concurrent_requests_per_instance: 16
environment_variables:
  # Remove these four to answer with the embedded planner and no model.
  ASKPLOT_MODEL: YOUR_MODEL_DEPLOYMENT
  ASKPLOT_TIMEOUT: "60"
  AZURE_OPENAI_ENDPOINT: ${{azureml://connections/askplot_azure_openai/target}}
  AZURE_OPENAI_API_KEY: ${{azureml://connections/askplot_azure_openai/credentials/key}}
  # The sample tables are served unless this names other data.
  # ASKPLOT_SERVED_DATA: postgresql://reader@YOUR_SERVER/YOUR_DATABASE
  # PGPASSWORD: ${{keyvault:https://YOUR_VAULT.vault.azure.net/secrets/YOUR_SECRET/YOUR_VERSION}}
