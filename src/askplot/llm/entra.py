"""A token from Microsoft Entra ID, for an Azure endpoint that takes no key."""

import os
from collections.abc import Callable
from functools import cache

from askplot.core.errors import ModelError

SCOPE = "https://cognitiveservices.azure.com/.default"


def token() -> str:
    from azure.core.exceptions import AzureError

    try:
        return _provider(os.getpid())()
    except AzureError:  # its message runs to a page, and names tenants and accounts
        raise ModelError(
            "Microsoft Entra ID gave no token. Sign in with `az login`, use a managed identity, or set "
            "AZURE_CLIENT_ID, AZURE_TENANT_ID and AZURE_CLIENT_SECRET."
        ) from None


@cache  # it keeps a token until that expires; a forked worker needs its own connections
def _provider(_process: int) -> Callable[[], str]:
    from azure import identity

    return identity.get_bearer_token_provider(identity.DefaultAzureCredential(), SCOPE)
