"""azure-ai-ml validates the files offline."""

import re

import pytest
from tests.support.promptflow import ROOT
from tests.support.servers import absent

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::DeprecationWarning")]  # azure-ai-ml's own

FOLDER = ROOT / "deploy" / "azure"


@pytest.fixture(scope="module")
def azure():
    try:
        from azure.ai import ml
    except ImportError:
        absent("azure-ai-ml")
    return ml


def test_the_deployment_fits_its_endpoint_and_the_image(azure):
    endpoint = azure.load_online_endpoint(FOLDER / "endpoint.yaml")
    deployment = azure.load_online_deployment(FOLDER / "deployment.yaml")
    assert endpoint.auth_mode == "key" and deployment.endpoint_name == endpoint.name
    routes = deployment.environment.inference_config
    assert (routes.readiness_route.path, routes.scoring_route.path) == ("/health", "/score")
    assert f"EXPOSE {routes.scoring_route.port}\n" in (ROOT / "deploy" / "Dockerfile").read_text()
    assert deployment.request_settings.request_timeout_ms > 1000 * int(
        deployment.environment_variables["ASKPLOT_TIMEOUT"]
    )


def test_secrets_are_given_by_reference(azure):
    variables = azure.load_online_deployment(FOLDER / "deployment.yaml").environment_variables
    secrets = [value for name, value in variables.items() if re.search("KEY|PASSWORD|TOKEN", name)]
    assert secrets and all(re.fullmatch(r"\$\{\{(azureml://connections/|keyvault:).+\}\}", value) for value in secrets)
