"""An agent's three calls on a Repertoire server: route a request, run the skill, say how it went.

Usage: REPERTOIRE_URL=http://127.0.0.1:7457 REPERTOIRE_TOKEN=rep_... python3 agent.py "REQUEST"
"""

import json
import os
import sys
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen


def call(operation: str, **body: object) -> dict:
    request = Request(
        f"{os.environ['REPERTOIRE_URL'].rstrip('/')}/api/{operation}",
        data=json.dumps(body).encode(),
        headers={"Authorization": f"Bearer {os.environ['REPERTOIRE_TOKEN']}", "Content-Type": "application/json"},
    )
    try:
        with urlopen(request, timeout=30) as response:
            return json.load(response)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["error"]["message"])
    except URLError as error:
        sys.exit(f"Cannot reach the server: {error.reason}")


def main(task: str) -> None:
    skills = call("route", request=task)["skills"]
    if not skills:
        # Tasks that no skill covers are what new skills are made from.
        call("record", records=[{"task": task}])
        print("No skill fits.")
        return

    run = call("runs/start", skill=skills[0]["name"], task=task)
    print(f"Skill: {run['skill']}")
    while step := run["next"]:
        # Your agent works here: give its model step["text"], and the tools that run["tools"] names.
        print(f"{step['number']}. {step['title']}")
        run = call("runs/advance", id=run["id"], step=step["number"], note="Read by the example.")

    # This example did none of the work, so it leaves the outcome unknown. Yours adds success=True or failure="why".
    print(f"Run {call('runs/finish', id=run['id'])['status']}.")


if __name__ == "__main__":
    if len(sys.argv) < 2 or not {"REPERTOIRE_URL", "REPERTOIRE_TOKEN"} <= os.environ.keys():
        sys.exit(__doc__)
    main(" ".join(sys.argv[1:]))
