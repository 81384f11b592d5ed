$schema: https://azuremlschemas.azureedge.net/latest/managedOnlineEndpoint.schema.json
name: askplot  # must be unique in the region
auth_mode: key
properties:
  # Lets the endpoint's identity read the workspace connection that the deployment refers to.
  enforce_access_to_default_secret_stores: enabled
