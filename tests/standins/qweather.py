"""QWeather's check of a signed token, for the routes of a `WebServer`."""

import time

import jwt


def signed_only(answer, public_key, *, developer, project, credential):
    def check(request):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        try:
            whole = jwt.decode_complete(token, public_key, ["EdDSA"], issuer=developer, subject=project)
        except jwt.InvalidTokenError:
            return 401, {}
        issued, expires = whole["payload"]["iat"], whole["payload"]["exp"]
        valid = whole["header"]["kid"] == credential and issued <= time.time() < expires <= issued + 86400
        return answer if valid and "X-QW-Api-Key" not in request.headers else (401, {})

    return check
